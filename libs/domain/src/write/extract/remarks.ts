import { speakerOf } from '../classify/classify-statement.js';
import { isCorrection } from '../classify/corrections.js';
import { parseClause } from '../grammar/clause.js';
import { FINITE_AUXILIARIES } from '../grammar/function-words.js';
import { baseOf, isGerund, isPastForm } from '../grammar/inflect.js';
import { matches } from '../grammar/pattern.js';
import { segmentsOf } from '../grammar/segments.js';
import { has, isIn, plainWord, wordsOf } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import type { Turn } from '../turn.js';
import { cite, draftOf } from './draft.js';
import type { Draft } from './draft.js';
import { shortenings, standsAlone } from './references.js';
import { isWorthKeeping } from './worth.js';

/** A part of a sentence that the speaker puts forward. */
export interface Remark {
  readonly turn: Turn;
  readonly sentence: string;
  readonly words: Words;
  readonly corrects: boolean;
  /** In a question, only a request for a reminder or a standing instruction counts. */
  readonly asked: boolean;
}

const SUPPOSES = 'if|unless|suppose|supposing|assuming|what|say|once *';
const REPORTS = /^(?:say|claim|write|dream|wish|imagine|joke|pretend|lie)$/;

function asks(words: Words): boolean {
  const inverted = isIn(words[0], FINITE_AUXILIARIES) && has(words[1], 'Pronoun', 'Determiner', 'Possessive', 'Name');
  return inverted || matches(words, 'what|who|where|why|how|which|any *');
}

export function remarksIn(sentence: string, turn: Turn): Remark[] {
  const all = wordsOf(sentence.replaceAll('**', '  '), turn.said);
  const corrects = isCorrection(all);
  const segments = segmentsOf(all);
  const question = /\?[!?"”]{0,3}$/.test(sentence);
  const remarks: Remark[] = [];
  let asked = false;
  for (const [i, words] of segments.entries()) {
    asked ||= asks(words) || (question && i === segments.length - 1) || matches(words, SUPPOSES);
    remarks.push({ turn, sentence, words, corrects, asked });
    // What follows "Bob said," or "I dreamt" is not the speaker's claim.
    if (REPORTS.test(parseClause(words)?.verb ?? '')) break;
  }
  return remarks;
}

/** People drop the "I" as in a diary: "Just got back from Oslo", "Been learning Greek". */
export function withSubject(words: Words): Words {
  const clause = parseClause(words);
  const opener = clause?.verbs.find((word) => isPastForm(word.lower) || word.lower === 'quit');
  if (!clause || clause.subject.length > 0 || !opener || clause.rest.length === 0) return words;
  if (/^(?:be|do|have)$/.test(baseOf(opener.lower)) && opener.lower !== 'had' && !(opener.lower === 'been' && isGerund(clause.verbs.at(-1)?.lower ?? ''))) return words;
  if (has(opener, 'Adjective') && !has(clause.rest[0], 'Determiner', 'Possessive', 'Name')) return words;
  const implied = [plainWord('I', 'Pronoun'), ...(opener.lower === 'been' ? [plainWord('have', 'Verb')] : [])];
  return [...implied, ...words.map((word, i) => (i === 0 && !word.date ? { ...word, text: word.text.toLowerCase() } : word))];
}

/** The longest form of a remark that stands alone, if it is worth keeping. */
export function plainDraft({ turn, sentence, words, corrects, asked }: Remark): Draft | null {
  const whole = draftOf(withSubject(words), turn, [cite(turn, sentence, words)], corrects);
  if (whole === null) return null;
  const directs = whole.reading.type === 'instruction' || (whole.reading.type === 'task' && whole.clause.words.some(({ lower }) => lower === 'remind'));
  if (asked && !directs) return null;
  if (directs) {
    const clear = !matches(whole.clause.words, '* it|that|this|them') || whole.clause.words.length > 6;
    return clear && isWorthKeeping(whole, speakerOf(turn)) ? whole : null;
  }
  const { words: all, rest } = whole.clause;
  if (all.some(({ lower }) => lower === 'if' || lower === 'unless') && !matches(all, '* wondering|see|know if *')) return null;
  const kept = shortenings(all, all.length - rest.length).find(standsAlone);
  if (kept === undefined) return null;
  const draft = kept.length === all.length ? whole : draftOf(kept, turn, [cite(turn, sentence, kept)], corrects);
  return draft && isWorthKeeping(draft, speakerOf(turn)) ? draft : null;
}
