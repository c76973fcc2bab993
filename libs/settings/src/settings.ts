import { BlockList, isIP } from 'node:net';
import { kafkaConflictsIn } from './kafka-conflicts.js';
import { Variables } from './variables.js';

/** Annals cannot start as it is set up. The message says why and what to do, and is shown as it is. */
export class SetupError extends Error {}

export type Settings = Readonly<Variables>;
export type Environment = Readonly<Record<string, string | undefined>>;

export const CHAT_MODEL_SETTINGS = [
  'ANNALS_LLM_MODEL',
  'ANNALS_EXTRACTION_MODEL',
  'ANNALS_VERIFICATION_MODEL',
  'ANNALS_CLASSIFICATION_MODEL',
  'ANNALS_QUERY_MODEL',
  'ANNALS_SYNTHESIS_MODEL',
] as const;

/** An empty variable counts as unset, as compose files and charts leave them. */
export function readSettings(environment: Environment): Settings {
  const set = Object.entries(environment).filter(([, value]) => value !== '');
  const { data, error } = Variables.safeParse(Object.fromEntries(set));
  const problems = error
    ? error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`)
    : conflictsIn(data);
  if (!data || problems.length > 0) throw new SetupError(problems.join('\n'));
  return data;
}

function conflictsIn(settings: Settings): string[] {
  const problems: string[] = [];
  const { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: apiKey } = settings;
  const named = CHAT_MODEL_SETTINGS.find((name) => ![undefined, 'none'].includes(settings[name]));
  if (named && baseUrl === undefined && apiKey === undefined) {
    problems.push(`${named}: names a model, so set OPENAI_BASE_URL or OPENAI_API_KEY too`);
  }
  if (named && baseUrl !== undefined && !(/^https?:\/\//.test(baseUrl) && URL.canParse(baseUrl))) {
    problems.push('OPENAI_BASE_URL: must be an http or https URL');
  }
  if (settings.ANNALS_EMBEDDING_BASE_URL && !settings.ANNALS_EMBEDDING_MODEL) {
    problems.push('ANNALS_EMBEDDING_BASE_URL: name its model with ANNALS_EMBEDDING_MODEL');
  }
  return [...problems, ...kafkaConflictsIn(settings)];
}

const LOOPBACK: BlockList = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function isLoopback(host: string): boolean {
  const bare = host.replace(/^\[(.*)\]$/, '$1');
  const family = isIP(bare);
  if (family === 0) return bare.toLowerCase() === 'localhost';
  return LOOPBACK.check(bare, family === 6 ? 'ipv6' : 'ipv4');
}

/** Where a server that listens on `host` is reached from its own machine. */
export function urlOf(host: string, port: number): string {
  const reachable = { '0.0.0.0': '127.0.0.1', '::': '::1' }[host] ?? host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}
