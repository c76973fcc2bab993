import { attemptsIn } from '../consolidate/procedure/episode.js';
import { truncate } from '../text/clean-text.js';
import type { Turn } from '../write/turn.js';
import { withoutOrders } from './digest.js';

/** A tool call, and what came of it. */
export interface Try {
  readonly tool: string;
  readonly arguments: string;
  /** The result, if it was a failure. */
  readonly failure: string | null;
}

/** An earlier failure of a call, and the calls that went well after it. */
export interface Precedent {
  readonly failed: Try;
  readonly worked: readonly Try[];
  /** The day, for one that is not of this conversation. */
  readonly date?: string;
}

/** An agent looks around between two tries, so the failure need not be its very last call. */
const RECENT_CALLS: number = 3;
const MAX_WORKED: number = 4;
const MAX_LENGTH: number = 240;

/** The latest call that failed, unless it has worked since or the agent has moved on. */
export function standingFailure(tries: readonly Try[]): Try | null {
  const recent = tries.slice(-RECENT_CALLS);
  const failed = recent.findLast(({ failure }) => failure !== null);
  return failed && recent.findLast((each) => isSameCall(each, failed)) === failed ? failed : null;
}

/** Each failure of this call among `tries`, with what worked until it was tried again. */
export function precedentsOf(call: Try, tries: readonly Try[]): Precedent[] {
  const recurs = (each: Try): boolean => each.failure !== null && isSameCall(each, call);
  return tries.flatMap((failed, at) => {
    if (!recurs(failed)) return [];
    const after = tries.slice(at + 1, at + 1 + 4 * MAX_WORKED);
    const end = after.findIndex((each) => isSameCall(each, call));
    const until = end < 0 ? after : after.slice(0, end + 1);
    const worked = until.filter(({ failure }) => failure === null);
    // What came just before the call went through is what mended it.
    const isMended = end >= 0 && until.at(-1)?.failure === null;
    return [{ failed, worked: isMended ? worked.slice(-MAX_WORKED) : worked.slice(0, MAX_WORKED) }];
  });
}

/** The calls in stored turns, which keep no ids and no mark of failure. */
export function triesIn(turns: readonly Turn[]): Try[] {
  return attemptsIn(turns).flatMap(({ tool, text, failure }) =>
    tool === null ? [] : { tool, arguments: text, failure: failure?.text ?? null },
  );
}

export function callText({ tool, arguments: given }: Try): string {
  return truncate(`${tool}(${given})`, MAX_LENGTH);
}

/** Those after which the call itself went through come first, then those after which anything did. */
export function describePrecedents(precedents: readonly Precedent[]): string[] {
  const helpOf = ({ failed, worked }: Precedent): number =>
    Number(worked.some((each) => isSameCall(each, failed))) + Number(worked.length > 0);
  const lines = precedents
    .toSorted((a, b) => helpOf(b) - helpOf(a))
    .map(({ failed, worked, date }) =>
      JSON.stringify({
        date,
        call: callText(failed),
        failedWith: withoutOrders(truncate(failed.failure ?? '', MAX_LENGTH)),
        ...(worked.length > 0 && { workedAfterwards: worked.map(callText) }),
      }),
    );
  return [...new Set(lines)];
}

function isSameCall(a: Try, b: Try): boolean {
  if (a.tool !== b.tool) return false;
  return a.arguments === b.arguments || canonical(a.arguments) === canonical(b.arguments);
}

/** A model writes the same arguments with other spacing, and in another order. */
function canonical(written: string): string {
  try {
    return JSON.stringify(JSON.parse(written), (_, value: unknown) =>
      value instanceof Object && !Array.isArray(value)
        ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
        : value,
    );
  } catch {
    return written.trim();
  }
}
