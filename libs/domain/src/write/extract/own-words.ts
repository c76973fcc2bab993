import { truncate } from '../../text/clean-text.js';
import { MAX_SENTENCE_LENGTH, sentencesOf } from '../grammar/sentences.js';

/** People say what they have to say first; what follows in a huge message is pasted. */
const MAX_CHARACTERS = 12_000;
const MAX_SENTENCES = 80;

const WORKS_ON_TEXT =
  /\b(?:proof-?read|translate|rewrite|re-?word|rephrase|paraphrase|summari[sz]e|edit|correct|polish|critique|review|check|fix|improve|analy[sz]e|continue|reply to|respond to)\b/i;
const POINTS_AT_TEXT =
  /\b(?:this|these|following|below)(?: (?:text|sentences?|paragraphs?|passage|e-?mail|letter|message|essay|story|post|bio|draft|article))?(?: (?:for me|please|(?:in)?to \w{1,20}))?[.?!]?$/i;
const POINTS_BACK = /\b(?:the above|(?:text|sentence|paragraph) above)\b/i;
const INTRODUCES_TEXT =
  /\b(?:wrote|writes|said|says|reads|sent|asked|following|below|e-?mail|letter|message|essay|story|poem|lyrics|transcript|article|excerpt|passage|text|draft|review|ticket|post|example|sentence|bio|prompt|quote)\b|\b(?:logs?|output|dump|csv|json|yaml|snippet|pasted?)$/i;
export const LETTERHEAD: RegExp =
  /^(?:Dear \p{Lu}|From: |Subject: |-{3,10} ?(?:Forwarded|Original))/u;
const MAKE_BELIEVE =
  /\b(?:pretend|role-?play(?:ing)?|role play|hypothetical(?:ly)?|let['’]s (?:say|assume|imagine|suppose|play)|in character|for the sake of argument)\b|^(?:(?:now|just|please|ok|okay),? )?(?:imagine|suppose|assume|say I|write (?:me )?an? )/i;
const PLAYS_ON =
  /\b(?:let['’]s (?:pretend|role-?play)|role-?play (?:as|with)|pretend (?:that )?(?:I|you|we|to be)|stay in character)\b/i;
/** "Bob: …" is Bob's line. "Update: …" is the speaker's own. */
const SPEAKER_LABEL =
  /^(?!(?:note|update|correction|todo|reminder|fyi|btw|ps|edit|important|remember|also|task|news|context|rule)\b)[\p{L}]{1,20}(?: \p{Lu}\p{L}{0,20})?: /iu;
/** A redaction is no aside: it stands for a part of the sentence. */
const ASIDE = /\[(?!redacted )[^[\]\n]{0,400}\]|<[^<>\n]{1,200}>/g;

/** A field of a record, a line of a log, or one of the choices in a test's question. */
const DATA =
  /^(?:\[\s{0,8}[{["']|["'][^"'\n]{1,80}["']\s{0,4}[:=]|\(?[A-Fa-f][.)] |\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d|\[?(?:DEBUG|INFO|WARN|WARNING|ERROR)\b)/;

/** Lines of prose: no code, data, quoted mail or table. */
function proseOf(text: string): string[] {
  let fenced = false;
  return text.split('\n').filter((line) => {
    const trimmed = line.trimStart();
    const fence = trimmed.startsWith('```') || trimmed.startsWith('"""');
    if (fence && !(trimmed.length > 6 && trimmed.trimEnd().endsWith(trimmed.slice(0, 3))))
      fenced = !fenced;
    return !fence && !fenced && !/^[>|{}#]/.test(trimmed) && !DATA.test(trimmed);
  });
}

export function handsOverText(sentence: string): boolean {
  const colon = sentence.search(/:(?:\s|$)/);
  if (colon < 0) return WORKS_ON_TEXT.test(sentence) && POINTS_AT_TEXT.test(sentence);
  const lead = sentence.slice(0, colon);
  const corrects = /^(?:to correct myself|(?:small |quick )?edit)$/i.test(lead);
  return !corrects && (WORKS_ON_TEXT.test(lead) || INTRODUCES_TEXT.test(lead));
}

/** "Translate this: …" says nothing of its own. */
export function asksForWorkOnText(text: string): boolean {
  const [lead = '', body] = truncate(text, MAX_SENTENCE_LENGTH).split(/:\s/);
  return body !== undefined && WORKS_ON_TEXT.test(lead) && POINTS_AT_TEXT.test(lead);
}

export function startsRolePlay(text: string): boolean {
  return PLAYS_ON.test(truncate(text, MAX_SENTENCE_LENGTH));
}

/** The sentences in which someone speaks for themselves, each an exact part of `text`. */
export function ownSentences(text: string): string[] {
  const own: string[] = [];
  let openQuotation = false;
  for (const line of proseOf(truncate(text, MAX_CHARACTERS))) {
    if (LETTERHEAD.test(line)) break;
    // A quotation that runs over several lines.
    const unpaired =
      line.split(/["“”]/).length % 2 === 0 && (openQuotation || /(?:^|\s)["“]/.test(line));
    if (unpaired) openQuotation = !openQuotation;
    if (
      unpaired ||
      openQuotation ||
      (SPEAKER_LABEL.test(line) &&
        !handsOverText(truncate(line, 80)) &&
        /^\p{Lu}\S+(?: \p{Lu}\S*)?: \S+ \S+ /u.test(line.slice(0, 90)))
    )
      continue;
    for (const { text: sentence } of line.split(ASIDE).flatMap(sentencesOf)) {
      const head = truncate(sentence, MAX_SENTENCE_LENGTH);
      if (WORKS_ON_TEXT.test(head) && POINTS_BACK.test(head)) return [];
      if (MAKE_BELIEVE.test(head) || own.length === MAX_SENTENCES) return own;
      // Text in quotation marks ends with them; without, it takes the rest of the message.
      if (handsOverText(head) && !/["”'’]\.?$/.test(head)) return own;
      if (sentence === head && !handsOverText(head)) own.push(sentence);
    }
  }
  return own;
}
