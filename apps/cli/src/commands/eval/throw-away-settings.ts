import { EvalError } from '#eval';
import { type Environment, readSettings, Variables } from '#settings';
import type { Assignments } from './options.js';

/** Whatever says where data is kept or sent, and who may ask for it. */
const OF_A_DEPLOYMENT: RegExp =
  /^(DATABASE_|KAFKA_|ELASTICSEARCH_|OTEL_|ANNALS_(HOST|PORT|URL|DATA_DIR|LEDGER_FILE|OIDC_|INBOUND_|(ADMIN|API|METRICS|MASTER|PREVIOUS_MASTER)_KEY|(INGEST|RETRIEVER|PROJECTOR)_URL))/;

/** The user's models and tuning, with nothing of their deployment. */
export function withoutDeployment(environment: Environment): Environment {
  return Object.fromEntries(
    Object.entries(environment).filter(([name, value]) => value && !OF_A_DEPLOYMENT.test(name)),
  );
}

export function throwAwayEnvironment(own: Environment, settings: Assignments): Environment {
  for (const name of Object.keys(settings)) {
    if (!Object.hasOwn(Variables.shape, name))
      throw new EvalError(
        `${name} is neither a setting (see docs/settings.md) nor thinkingLevel, limit, maxTokens or minScore.`,
      );
    if (OF_A_DEPLOYMENT.test(name))
      throw new EvalError(
        `${name} cannot be set: the throw-away server has a store of its own, on loopback. To evaluate a deployment, give its --url.`,
      );
  }
  const environment = { ...withoutDeployment(own), ANNALS_LOG_LEVEL: 'error', ...settings };
  readSettings(environment);
  return environment;
}
