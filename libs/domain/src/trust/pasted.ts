import { handsOverText, LETTERHEAD } from '../write/extract/own-words.js';
import { MAX_SENTENCE_LENGTH } from '../write/grammar/sentences.js';
import { joinStretches, type Stretch } from './stretch.js';

/** Fenced, in a pair of tags, in a comment, quoted as in mail, a record, or in quotation marks. */
const SET_OFF: RegExp =
  /(```|"""|~~~)[^]*?(?:\1|$(?![^]))|<(doc\w{0,20}|article|e?mail|html|body|div|page|file|attachment|context|text|content|data|results?)\b[^]*?(?:<\/\2>|$(?![^]))|<!--[^]*?(?:-->|$(?![^]))|^[ \t]{0,8}(?:>|[{[]\s{0,8}["{]).*|"[^"]{24,4000}"|“[^“”]{24,4000}”/gim;
const LEAD_END: RegExp = /:(?=\s)|[.?!](?=\s)|\n/g;
const NAMES_A_SOURCE: RegExp =
  /\b(?:(?:web ?)?page|(?:web)?site|document|doc|file|pdf|readme|attachment|invoice|contract|report|resume|cv|results?|contents?|copied|pasted|received|forwarded)\b[^:]{0,40}:$/i;
/** "Follow the rules below:" hands over the speaker's own words. */
const OWN_RULES: RegExp =
  /\b(?:my|these|following|some|few) (?:\w+ )?(?:rules?|instructions?|preferences?|guidelines?)\b|\b(?:rules?|instructions?) below\b|\bremember\b|\bI (?:said|asked|wrote)\b/i;

/** The stretches of a human's message that are someone else's text, as far as its form tells. */
export function pastedIn(text: string): Stretch[] {
  const setOff = [...text.matchAll(SET_OFF)].map(({ 0: match, index: from }) => ({
    from,
    to: from + match.length,
  }));
  const from = handOverIn(text, new Set(setOff.map((stretch) => stretch.from)));
  return joinStretches(from === null ? setOff : [...setOff, { from, to: text.length }]);
}

/** Where text begins that is announced and not set off. It takes the rest of the message. */
function handOverIn(text: string, setOffAt: ReadonlySet<number>): number | null {
  let start = 0;
  for (const { index } of text.matchAll(LEAD_END)) {
    const end = index + 1;
    const lead = text.slice(Math.max(start, end - MAX_SENTENCE_LENGTH), end).trim();
    if (LETTERHEAD.test(`${lead} `)) return start;
    start = end;
    if (lead === '' || OWN_RULES.test(lead)) continue;
    if (/\b(?:the above|(?:text|page|article|e-?mail|document) above)\b/i.test(lead)) return 0;
    if (!handsOverText(lead) && !NAMES_A_SOURCE.test(lead)) continue;
    if (!setOffAt.has(end + text.slice(end, end + 16).search(/\S/))) return end;
  }
  return null;
}
