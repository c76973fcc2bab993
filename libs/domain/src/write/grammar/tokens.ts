import { isPastForm } from './inflect.js';
import { wordSet } from './word-set.js';

export interface Token {
  readonly text: string;
  /** Where it stands in the text. The halves of a contraction share one span. */
  readonly start: number;
  readonly end: number;
}

/** A redaction, code, a quotation, a word with whatever punctuation is inside it, or one other sign. */
const TOKEN =
  /\[redacted [a-z]{1,12}\]|`[^`]{1,200}`|"[^"]{1,300}"|“[^”]{1,300}”|(?<![\p{L}\p{N}])['‘](?!cause |em )[^'‘’]{1,120}['’](?![\p{L}\p{N}])|(?:(?<![\p{L}\p{N}])[-+$€£¥#@~/.]{1,3}|(?<= )['’](?=cause|em\b|\d\d))?[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}_]|(?:[-'’.@/\\=&+?]|:\/\/|:(?=\S)|(?<=\d),(?=\d))(?=[\p{L}\p{N}]))*(?:%|\+{1,2}|#|°[CF]?|(?<=s|in)['’](?= ))?|-{2,3}|\S/gu;

const TITLES = wordSet('dr mr mrs ms prof st');
const WHOLE_CONTRACTIONS = new Map([
  ["can't", 'can not'],
  ['cannot', 'can not'],
  ["won't", 'will not'],
  ["let's", 'let us'],
  ["'cause", 'because'],
  ["'em", 'them'],
  ['gonna', 'going to'],
  ['wanna', 'want to'],
  ['gotta', 'have to'],
  ['im', 'I am'],
  ['ive', 'I have'],
  ['dont', 'do not'],
  ['doesnt', 'does not'],
  ['didnt', 'did not'],
  ['cant', 'can not'],
]);
const ENDINGS = new Map([
  ["n't", 'not'],
  ["'m", 'am'],
  ["'re", 'are'],
  ["'ve", 'have'],
  ["'ll", 'will'],
]);
const NEVER_OWNERS = wordSet('it he she that there here who what where how when everything');
const NEVER_OWNED = wordSet('a an the been got not now on in at my our called also still going');

/** The two words of a contraction. What follows tells "is" from "has" and from a possessive. */
function expand(text: string, next: string): string[] {
  const plain = text.replaceAll('’', "'");
  const whole = WHOLE_CONTRACTIONS.get(plain.toLowerCase());
  if (whole !== undefined) return whole.split(' ');
  const [, stem = '', ending = ''] =
    /^(\p{L}{1,30}?)(n't|'m|'re|'ve|'ll|'d|'s)$/u.exec(plain) ?? [];
  if (ending === '') return [text];
  if (ending === "'d") return [stem, isPastForm(next) ? 'had' : 'would'];
  if (ending !== "'s") return [stem, ENDINGS.get(ending) ?? ending];
  if (!NEVER_OWNERS.has(stem.toLowerCase()) && !NEVER_OWNED.has(next)) return [text];
  const perfect = /^(?:been|got|had|moved|changed|gone|taken|given|made|helped|become)$/.test(next);
  return [stem, perfect ? 'has' : 'is'];
}

export function tokensOf(text: string): Token[] {
  const matches = [...text.matchAll(TOKEN)];
  return matches.flatMap(({ 0: found, index: start }, i) => {
    const end = start + found.length;
    if (TITLES.has(found.toLowerCase()) && /^[A-Z]/.test(found) && text[end] === '.') {
      return [{ text: `${found}.`, start, end: end + 1 }];
    }
    if (found === '.' && TITLES.has(matches[i - 1]?.[0].toLowerCase() ?? '')) return [];
    const next = matches[i + 1]?.[0].toLowerCase() ?? '';
    return expand(found, next).map((part) => ({ text: part, start, end }));
  });
}
