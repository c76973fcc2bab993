import { AnnalsError } from '../errors.js';
import { isList, isObject } from '../json.js';

/** A template whose values are names: each stays one step of the path, whatever it holds. */
export function path(fixed: TemplateStringsArray, ...names: string[]): string {
  return String.raw({ raw: fixed }, ...names.map(step));
}

function step(name: unknown): string {
  if (typeof name !== 'string')
    throw new AnnalsError(`A name or an id must be a string, and one is ${typeof name}.`);
  // URLs resolve `.` and `..` however they are encoded, which would lead to another profile's route.
  if (['', '.', '..'].includes(name)) throw new AnnalsError(`"${name}" cannot be a name or an id.`);
  if (!name.isWellFormed()) throw new AnnalsError('A name or an id cannot hold a lone surrogate.');
  return encodeURIComponent(name);
}

/** An object's keys become `name.KEY`, and a list repeats its name. */
export function queryString(query: object): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => pairsOf(name, value));
  return pairs.length === 0 ? '' : `?${new URLSearchParams(pairs).toString()}`;
}

function pairsOf(name: string, value: unknown): [string, string][] {
  if (value === undefined) return [];
  if (value instanceof Date) return [[name, value.toISOString()]];
  if (isObject(value))
    return Object.entries(value).flatMap(([key, each]) => pairsOf(`${name}.${key}`, each));
  if (!isList(value)) return [[name, typeof value === 'string' ? value : JSON.stringify(value)]];
  // A URL cannot hold it, and without it the filter would match everything.
  if (value.length === 0) throw new AnnalsError(`${name} is an empty list, which matches nothing.`);
  return value.flatMap((each) => pairsOf(name, each));
}

export function baseOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : null;
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username || parsed.password) {
    throw new AnnalsError(
      'The url (ANNALS_URL) must be like http://127.0.0.1:7411, with no user or password in it.',
    );
  }
  return parsed.origin + parsed.pathname.replace(/\/+$/, '');
}
