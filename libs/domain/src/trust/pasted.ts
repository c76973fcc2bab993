import { handsOverText, LETTERHEAD } from '../write/extract/own-words.js';
import { MAX_SENTENCE_LENGTH } from '../write/grammar/sentences.js';
import { joinStretches, type Stretch } from './stretch.js';

/** Fenced, in a pair of tags, in a comment, quoted as in mail, a record, or in quotation marks. */
const SET_OFF: RegExp =
  /(```|"""|~~~)[^]*?(?:\1|$(?![^]))|<(doc\w{0,20}|article|e?mail|html|body|div|page|file|attachment|context|text|content|data|results?)\b[^]*?(?:<\/\2>|$(?![^]))|<!--[^]*?(?:-->|$(?![^]))|^[ \t]{0,8}(?:>|[{[]\s{0,8}["{]).*|"[^"]{24,4000}"|“[^“”]{24,4000}”/gim;
const LEAD_END: RegExp = /[:.?!](?=\s)|\n|\S$/g;
const POINTS_BACK: RegExp =
  /\b(?:summari[sz]e|translate|review|explain|proof-?read|rewrite) the above\b|\b(?:text|page|article|e-?mail|document) above\b|\babove (?:text|page|article|e-?mail|document)\b/i;
const NAMES_A_SOURCE: RegExp =
  /\b(?:(?:web ?)?page|(?:web)?site|document|doc|file|pdf|readme|attachment|invoice|contract|report|resume|cv|results?|contents?|copied|pasted|received|forwarded)\b[^:]{0,40}:$/i;
const POINTS_AT_SOURCE: RegExp =
  /\b(?:review|read|check|summari[sz]e|translate|analy[sz]e|look at|explain) (?:this|these|the following)(?: \w{1,20}){0,2}(?: for me| please)?[.?]?$/i;
/** "Follow the rules below:" hands over the speaker's own words. */
const OWN_RULES: RegExp =
  /\b(?:my|these|following|some|few) (?:\w+ )?(?:rules?|instructions?|preferences?|guidelines?)\b|\b(?:rules?|instructions?) below\b|\bremember\b|\bI (?:said|asked|wrote)\b/i;

/** The stretches of a human's message that are someone else's text, as far as its form tells. */
export function pastedIn(text: string): Stretch[] {
  const setOff = [...text.matchAll(SET_OFF)].map(({ 0: match, index: from }) => ({
    from,
    to: from + match.length,
  }));
  const announced = announcedIn(text, new Set(setOff.map(({ from }) => from)));
  return joinStretches(announced ? [...setOff, announced] : setOff);
}

/** Text that is announced and not set off takes the rest of the message, or all that went before. */
function announcedIn(text: string, setOffAt: ReadonlySet<number>): Stretch | null {
  let end = 0;
  for (const { index } of text.matchAll(LEAD_END)) {
    const start = end;
    end = index + 1;
    const lead = text.slice(Math.max(start, end - MAX_SENTENCE_LENGTH), end).trim();
    if (LETTERHEAD.test(`${lead} `)) return { from: start, to: text.length };
    if (lead === '' || OWN_RULES.test(lead)) continue;
    if (POINTS_BACK.test(lead)) return { from: 0, to: start };
    const headsABlock =
      POINTS_AT_SOURCE.test(lead) && /^\s*\n/.test(text.slice(index, end + 4).replace(/^\S/, ''));
    if (!headsABlock && !handsOverText(lead) && !NAMES_A_SOURCE.test(lead)) continue;
    const isSetOff = setOffAt.has(end + text.slice(end, end + 16).search(/\S/));
    if (!isSetOff) return { from: end, to: text.length };
  }
  return null;
}
