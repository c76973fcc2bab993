import { z } from 'zod';
import { Fraction, ThinkingLevel } from '#contracts';
import { EvalError, type Placement, type RecallOptions } from '#eval';
import type { Environment } from '#settings';
import type { Assignments, Options } from './options.js';
import { throwAwayEnvironment } from './throw-away-settings.js';

export interface Way {
  readonly label: string;
  readonly request: RecallOptions;
}

/** One ingest of the data, and the ways in which it is then asked. */
export interface Round {
  readonly server: { readonly url: string } | { readonly environment: Environment };
  readonly ways: readonly Way[];
}

const Count = z.coerce.number().int().min(1);
const RequestOptions = z
  .object({
    thinkingLevel: ThinkingLevel,
    limit: Count,
    maxTokens: Count,
    minScore: z.string().trim().min(1).transform(Number).pipe(Fraction),
  })
  .partial();

/** The flags' own spellings are taken too. */
const ALIASES: ReadonlyMap<string, string> = new Map([
  ['level', 'thinkingLevel'],
  ['thinking-level', 'thinkingLevel'],
  ['max-tokens', 'maxTokens'],
  ['min-score', 'minScore'],
]);

const NEEDS: readonly [keyof Options, readonly (keyof Options)[]][] = [
  ['url', ['namespace', 'keep', 'profile', 'existing']],
  ['answers', ['answerModel', 'judgeModel', 'runs']],
  ['baseline', ['tolerance']],
];

export function checkOptions(options: Options): void {
  for (const [needed, needing] of NEEDS) {
    const given = needing.find((name) => options[name] !== undefined);
    if (given && options[needed] === undefined)
      throw new EvalError(`${flagOf(given)} needs ${flagOf(needed)}.`);
  }
  if (options.keep && placementOf(options).profiles === 'existing')
    throw new EvalError('An existing profile is never erased. Leave --keep out.');
  if (options.url !== undefined && !/^https?:$/.test(URL.parse(options.url)?.protocol ?? ''))
    throw new EvalError('--url must be an http or https URL, such as http://127.0.0.1:7411.');
}

/** A throw-away server's profiles go with its folder. */
export function placementOf({ url, keep = false, profile, existing }: Options): Placement {
  if (existing || profile !== undefined) return { profiles: 'existing', name: profile };
  return { profiles: 'new', keep: keep || url === undefined };
}

export function roundsOf(options: Options, environment: Environment): Round[] {
  const { url, level: thinkingLevel, limit, maxTokens, minScore, set = {}, against } = options;
  const serverWith = (settings: Assignments): Round['server'] => {
    if (url === undefined) return { environment: throwAwayEnvironment(environment, settings) };
    const [name] = Object.keys(settings);
    if (name === undefined) return { url };
    throw new EvalError(
      `${name} is none of a recall's options (${Object.keys(RequestOptions.shape).join(', ')}), and a running server's settings cannot be changed. Leave --url out.`,
    );
  };
  const own = split(set);
  const request = { thinkingLevel, limit, maxTokens, minScore, ...own.request };
  const first = { label: labelOf(set) || 'as it is', request };
  const server = serverWith(own.settings);
  if (!against) return [{ server, ways: [first] }];

  const other = split(against);
  const second = { label: labelOf(against), request: { ...request, ...other.request } };
  if (Object.keys(other.settings).length === 0) return [{ server, ways: [first, second] }];
  return [
    { server, ways: [first] },
    { server: serverWith({ ...own.settings, ...other.settings }), ways: [second] },
  ];
}

function split(given: Assignments): { request: RecallOptions; settings: Assignments } {
  const pairs = Object.entries(given).map(([name, value]): [string, string] => [
    ALIASES.get(name) ?? name,
    value,
  ]);
  const { data: request, error } = RequestOptions.safeParse(Object.fromEntries(pairs));
  if (!request)
    throw new EvalError(
      error.issues.map(({ path, message }) => `${path.join()}: ${message}`).join('\n'),
    );
  return {
    request,
    settings: Object.fromEntries(pairs.filter(([name]) => !Object.hasOwn(request, name))),
  };
}

/** Reports get shared, so a key's value stays out of them. */
function labelOf(given: Assignments): string {
  return Object.entries(given)
    .map(
      ([name, value]) =>
        `${name}=${name.endsWith('_KEY') ? '…' : value.replace(/\/\/[^/@]*@/, '//')}`,
    )
    .join(' ');
}

function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
