import { truncate } from '../../text/clean-text.js';

/** A result says how it went at one of its ends. */
const END_LENGTH: number = 300;

const NONE_FAILED: RegExp =
  /\b(?:0|no|zero|without) (?:\w+ )?(?:errors?|fail(?:ed|ures?|ing))\b|"?\b(?:errors?|failed|failures?|is_?error)"?\s?[:=]\s?(?:null|false|0|none|""|\[\])/gi;
const FAILED: RegExp = new RegExp(
  [
    String.raw`(?:^|\n)\W{0,4}(?:\w{0,30}(?:error|exception)|fatal|panic|traceback|fail(?:ed|ure)?|npm err|cannot|could not|unable to|invalid)\b`,
    String.raw`"(?:error|errors|exception)"\s?:|"is_?error"\s?:\s?true|"(?:ok|success)"\s?:\s?false`,
    String.raw`"status"\s?:\s?"(?:error|fail)`,
    String.raw`\bexit(?:ed with)?[ _]?(?:code|status)"?\s?[:=]?\s?[1-9]`,
    String.raw`\b(?:http|status(?:[ _]?code)?)"?\s?[:=]?\s?[45]\d\d\b|^[45]\d\d [a-z]`,
    String.raw`\b(?:failed|denied|refused|timed out|not found|no such file|unauthori[sz]ed|forbidden)\b`,
  ].join('|'),
  'i',
);
const READS: RegExp =
  /(?:^|[_.:-])(?:read|get|list|search|find|fetch|view|show|grep|cat|tail|logs?)(?![a-z])/;
const READ_FAILED: RegExp =
  /^\W{0,4}(?:error|failed|cannot|could not|unable to|not found|no such|permission denied|access denied|(?:http )?[45]\d\d [a-z]|is_?error\W+true|(?:ok|success)\W+false|status\W+(?:error|fail|[45]\d\d))|^[^\n]{0,80}(?:not found|no such file|timed out)/i;
const COMPLAINT: RegExp =
  /\b(?:(?:did|does|is|has)(?: not|n['’]t) (?:work|help|fix)|not working|no luck|same (?:error|problem|issue)|still (?:fail|broken|not|does|gett?|see|crash|the same)|(?:that|it) (?:failed|broke))/i;

/** The cause in our own words, so that none of a tool's text is carried into a memory. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/denied|forbidden|unauthori[sz]ed|not permitted|\b40[13]\b|EACCES/i, 'it was not permitted'],
  [/timed? ?out|ETIMEDOUT|\b504\b/i, 'it timed out'],
  [/not found|no such|does not exist|\b404\b|ENOENT/i, 'something was not found'],
  [/rate.?limit|too many requests|quota|\b429\b/i, 'a limit was reached'],
  [/refused|unreachable|unavailable|\b50[23]\b/i, 'a service could not be reached'],
  [/conflict|already exists|locked|\b409\b/i, 'it met a conflict'],
  [/invalid|malformed|syntax|missing|required|\b4(?:00|22)\b/i, 'its input was not valid'],
];

function endsOf(text: string): string {
  const tail = text.length > END_LENGTH ? text.slice(-END_LENGTH) : '';
  return `${truncate(text, END_LENGTH)}\n${tail}`;
}

/** What a tool reads for the assistant may tell of failures, and be read without one. */
export function isFailure(result: string, tool: string | null): boolean {
  const told = endsOf(result).replace(NONE_FAILED, '');
  return READS.test(tool ?? '') ? READ_FAILED.test(told) : FAILED.test(told);
}

export function complains(text: string): boolean {
  return COMPLAINT.test(truncate(text, END_LENGTH));
}

export function causeOf(result: string): string | null {
  return CAUSES.find(([sign]) => sign.test(endsOf(result)))?.[1] ?? null;
}
