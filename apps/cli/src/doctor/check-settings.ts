import { checkListeningAddress } from '#http';
import { CHAT_MODEL_SETTINGS, type Environment, type Settings, Variables } from '#settings';
import { checked, failed, type Finding, ok, type Verdict, warning } from './finding.js';

const [LEAST_MAJOR, LEAST_MINOR] = [20, 19] as const;
/** Kubernetes gives each pod such variables for every Service, and Annals' are named annals-something. */
const SERVICE_LINK: RegExp = /_SERVICE_(HOST|PORT)|_PORT(_\d+_(TCP|UDP)|$)/;
/** `npm run cluster` reads these, and no service does. */
const LAUNCHER_SETTINGS: readonly string[] = ['ANNALS_CACHE_DIR', 'ANNALS_MAVEN_URL'];

export function checkNode(): Finding {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  const isRecent = major > LEAST_MAJOR || (major === LEAST_MAJOR && minor >= LEAST_MINOR);
  const cure = `Install Node ${LEAST_MAJOR}.${LEAST_MINOR} or later.`;
  return { check: 'Node', ...(isRecent ? ok(process.version) : failed(process.version, cure)) };
}

export async function checkSettings(
  settings: Settings,
  environment: Environment,
): Promise<Finding[]> {
  return checked('settings', 'Or leave ANNALS_HOST unset.', () => {
    checkListeningAddress(settings);
    const doubts = [...strayNames(environment), ...halfMeasures(settings)];
    return doubts.length > 0 ? doubts : [ok('valid')];
  });
}

function strayNames(environment: Environment): Verdict[] {
  const known = [...Object.keys(Variables.shape), ...LAUNCHER_SETTINGS];
  return Object.keys(environment)
    .filter(
      (name) => name.startsWith('ANNALS_') && !known.includes(name) && !SERVICE_LINK.test(name),
    )
    .map((name) => {
      const [nearest] = known.toSorted((a, b) => likeness(b, name) - likeness(a, name));
      return warning(`${name} is no setting, and is ignored.`, `Did you mean ${nearest ?? ''}?`);
    });
}

/** The share of their pairs of letters that two names have in common. */
function likeness(a: string, b: string): number {
  const pairsOf = (name: string): string[] =>
    Array.from(name.replace('ANNALS', '').matchAll(/(?=(..))/g), ([, pair = '']) => pair);
  const [own, other] = [pairsOf(a), pairsOf(b)];
  return own.filter((pair) => other.includes(pair)).length / (own.length + other.length);
}

function halfMeasures({ OPENAI_BASE_URL: url, ...settings }: Settings): Verdict[] {
  const namesModel = CHAT_MODEL_SETTINGS.some((name) => settings[name] !== undefined);
  if (url === undefined || namesModel) return [];
  return [
    warning('OPENAI_BASE_URL is set, but no model is named.', 'Set ANNALS_LLM_MODEL to use it.'),
  ];
}
