import type { Result } from '#contracts';
import type { Fact } from './life.js';

export interface Scored {
  readonly fact: Fact;
  readonly hasChanged: boolean;
  /** A result that is not marked outdated gives the current value, from a message that told it. */
  readonly isRecalled: boolean;
  /** The results, not marked outdated, that give an earlier value and not the current one. */
  readonly stale: readonly string[];
  /** One of those stands above every result with the current value. */
  readonly isMisled: boolean;
}

type Served = Pick<Result, 'content' | 'outdated' | 'sources'>;

export function gives(content: string, value: string) {
  const escaped = value.replace(/[$.*+?()[\]]/g, '\\$&');
  return new RegExp(`(?<![\\p{L}\\d])${escaped}(?![\\p{L}\\d])`, 'iu').test(content);
}

/** Null if the fact had not been told by the end of that day. */
export function score(fact: Fact, day: number, results: readonly Served[]): Scored | null {
  const told = fact.sayings.filter((saying) => saying.day <= day);
  const current = told.at(-1)?.value;
  if (current === undefined) return null;
  const served = results.filter(({ outdated }) => !outdated);
  const valuesIn = ({ content, sources }: Served) =>
    told
      .filter(({ messageId }) => sources.some((source) => source.messageId === messageId))
      .map(({ value }) => value)
      .filter((value) => gives(content, value));
  const right = served.findIndex((result) => valuesIn(result).includes(current));
  const stale = served.filter(
    (result) => valuesIn(result).length > 0 && !gives(result.content, current),
  );
  return {
    fact,
    hasChanged: told.some(({ value }) => value !== current),
    isRecalled: right >= 0,
    stale: stale.map(({ content }) => content),
    isMisled: stale.length > 0 && (right < 0 || served.indexOf(stale[0]!) < right),
  };
}
