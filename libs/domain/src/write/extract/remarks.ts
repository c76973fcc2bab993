import { announcesACorrection, isCorrection } from '../classify/corrections.js';
import { parseClause } from '../grammar/clause.js';
import { FINITE_AUXILIARIES } from '../grammar/function-words.js';
import { capture, matches } from '../grammar/pattern.js';
import { segmentsOf } from '../grammar/segments.js';
import { has, isIn, wordsOf } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import type { Turn } from '../turn.js';
import { withoutPointing, withSubject } from './clipped-speech.js';
import { cite, draftOf, spliced } from './draft.js';
import type { Draft } from './draft.js';
import { ownNewsIn } from './own-news.js';
import { shortenings, standsAlone } from './references.js';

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
const SETS_A_VALUE = /^(?:changed|moved|raised|lowered|increased|reduced|pushed|rescheduled)$/;
const REPORTS = /^(?:say|claim|write|dream|wish|imagine|joke|pretend|lie)$/;

function asks(words: Words): boolean {
  const inverted =
    isIn(words[0], FINITE_AUXILIARIES) &&
    (has(words[1], 'Pronoun') ||
      (!/^(?:had|did|do)$/.test(words[0]?.lower ?? '') &&
        has(words[1], 'Determiner', 'Possessive', 'Name')));
  return inverted || matches(words, 'what|who|where|why|how|which|any *');
}

const OF_THE_SPEAKER = /\b(?:i|im|ive|my|me|we|our|us)\b|\d/i;
const DIRECTS = /\b(?:always|never|ever|on|forward|future|default|whenever|not|don['’]?t|keep)\b/i;

/** Tagging is most of the cost, and a question or a compliment to the listener can do without it. */
export function mayTellSomething(sentence: string): boolean {
  if (OF_THE_SPEAKER.test(sentence) || DIRECTS.test(sentence)) return true;
  const asksOnly = sentence.endsWith('?') && !/[,;:–—]| - /.test(sentence);
  const cheers =
    /^(?:thank|wow|hey|hi\b|congrat|glad|sounds|looks|that['’]s|you)/i.test(sentence) &&
    sentence.length < 45;
  return !asksOnly && !cheers;
}

/** Spares the tagging of each sentence a second time. */
const MAY_RETRACT = /correct|typo|oops|mis(?:spoke|typed|take)|my bad|scratch|wrong|not right/i;

export function remarksIn(sentence: string, turn: Turn, previous = ''): Remark[] {
  const all = wordsOf(sentence.replaceAll('**', '  '), turn.said);
  const corrects =
    isCorrection(all) ||
    (MAY_RETRACT.test(previous) && announcesACorrection(wordsOf(previous, turn.said)));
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

function isDirective({ reading, clause }: Draft, asked: boolean): boolean {
  const requests =
    !asked || matches(clause.words, '*? can|could|would|will you *') || !asks(clause.words);
  return (
    requests &&
    (reading.type === 'instruction' ||
      (reading.type === 'task' && matches(clause.words, '*? remind *')))
  );
}

/** "They raised the rent to 900": nobody asks who, and the rent is what it is about. */
function withoutAgent(words: Words, turn: Turn): Words | null {
  const at = words.findIndex(({ lower }) => SETS_A_VALUE.test(lower));
  if (at < 0 || !matches(words.slice(0, at), 'they have? just?')) return null;
  const [thing, value] = capture(words.slice(at + 1), '* to *');
  const isSetting = thing && matches(thing, 'the|my|our *') && has(value?.[0], 'Number', 'When');
  return isSetting && value
    ? spliced(turn, thing, 'was', words.slice(at, at + 1), 'to', value)
    : null;
}

/** The longest form of a remark that stands alone. */
export function plainDraft({ turn, sentence, words, corrects, asked }: Remark): Draft | null {
  const whole = draftOf(
    withoutAgent(words, turn) ?? withSubject(words),
    turn,
    [cite(turn, sentence, words)],
    corrects,
  );
  if (whole === null) return null;
  const { words: all, rest } = whole.clause;
  if (isDirective(whole, asked)) {
    if (matches(all, '* it|that|this|them') && all.length <= 6) return null;
    const [command] = capture(all, 'can|could|would|will you please? *', 'please *');
    return command ? { ...whole, clause: { ...whole.clause, words: command } } : whole;
  }
  if (asked || all.some(({ lower }) => lower === 'if' || lower === 'unless')) return null;
  // Kept as a telling, since it is not the speaker's own claim.
  const news = ownNewsIn(all)?.news;
  if (news) return standsAlone(news) ? whole : null;
  const verbEnd = all.length - rest.length;
  const kept = shortenings(withoutPointing(whole.clause), verbEnd).find(standsAlone);
  if (kept === undefined) return null;
  const unchanged = kept.length === all.length && kept.every((word, i) => word === all[i]);
  return unchanged ? whole : draftOf(kept, turn, [cite(turn, sentence, kept)], corrects);
}
