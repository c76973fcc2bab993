import type { Moment } from '#contracts';
import { calendarDateOf, describeDate } from '../../time/calendar.js';
import type { QueryAnalysis } from '../query/analyse-query.js';
import { cuesOf } from '../terms/cues.js';
import { tokenize } from '../terms/tokenize.js';
import { bestPassage } from './best-passage.js';
import { relativeTo } from './date-facts.js';
import { datingOf, type Dating, type Evidence } from './evidence.js';
import { intervalBetween } from './interval.js';

export interface ExcerptAnswer {
  readonly text: string;
  /** Indexes into the evidence, from 0. */
  readonly cited: number[];
}

interface Excerpt {
  readonly index: number;
  readonly text: string;
  readonly dating: Dating;
  /** Those of the question's terms that it has. */
  readonly terms: readonly string[];
}

const EXCERPT_LENGTH = 400;
const CONSIDERED = 10;
/** The share of a question's words that an excerpt must have to be offered as its answer. */
const MIN_SUPPORT = 0.3;
/** Scores at which the first result is the answer whatever the words say, or if they say nothing. */
const SURE_SCORE = 0.8;
const FAIR_SCORE = 0.35;
/** Ranking knows more than words do: each place down the list must be made up for in words. */
const RANK_DISCOUNT = 0.75;

/** Answers with no model, from evidence that comes best first. Null if none bears on the question. */
export function excerptAnswer(
  analysis: QueryAnalysis,
  evidence: readonly Evidence[],
  reference: Moment,
): ExcerptAnswer | null {
  const sought = soughtTerms(analysis);
  const excerpts = evidence
    .slice(0, CONSIDERED)
    .map((item, index) => excerptOf(item, index, analysis, sought))
    .filter(({ text }) => !cuesOf(text).onlyAsks);
  // Each of a gap's two events has only half of the question's words.
  const needed = sought.length * MIN_SUPPORT * (analysis.wants === 'gap' ? 0.5 : 1);
  const [first] = excerpts;
  const score = (first && evidence[first.index]?.score) ?? 0;
  const best =
    score >= SURE_SCORE
      ? first
      : (bestOf(excerpts, sought, needed) ?? (score >= FAIR_SCORE ? first : undefined));
  if (!best) return null;

  const alone = (note: string): ExcerptAnswer => ({
    text: `${best.text}${note}`,
    cited: [best.index],
  });
  if (analysis.wants === 'date') return alone(`\n${dated(best.dating)}.`);
  if (analysis.wants === 'elapsed') {
    return alone(
      `\n${dated(best.dating)}, ${relativeTo(best.dating.date, calendarDateOf(reference), 'today')}.`,
    );
  }
  if (analysis.wants !== 'gap') return alone('');
  const rest = sought.filter((term) => !best.terms.includes(term));
  const other = bestOf(excerpts, rest, 1);
  return other ? gapBetween(best, other) : alone('');
}

function gapBetween(a: Excerpt, b: Excerpt): ExcerptAnswer {
  const { direction, length } = intervalBetween(a.dating.date, b.dating.date);
  const [earlier, later] = direction < 0 ? [b, a] : [a, b];
  const span = `From ${describeDate(earlier.dating.date)} to ${describeDate(later.dating.date)}: ${length}.`;
  return { text: [earlier.text, later.text, span].join('\n'), cited: [earlier.index, later.index] };
}

function dated({ date, stated }: Dating): string {
  return `${stated ? 'Date:' : 'Said on'} ${describeDate(date)}`;
}

/** The question's weightiest terms: not the names, dates and framing, unless it has no others. */
function soughtTerms({ terms }: QueryAnalysis): string[] {
  const heaviest = Math.max(...terms.map(({ weight }) => weight));
  return terms.filter(({ weight }) => weight === heaviest).map(({ term }) => term);
}

function excerptOf(
  item: Evidence,
  index: number,
  analysis: QueryAnalysis,
  sought: readonly string[],
): Excerpt {
  const text = bestPassage(item.content, analysis, EXCERPT_LENGTH);
  const has = new Set(tokenize(text));
  return {
    index,
    text,
    dating: datingOf({ ...item, content: text }),
    terms: sought.filter((term) => has.has(term)),
  };
}

function bestOf(
  excerpts: readonly Excerpt[],
  sought: readonly string[],
  needed: number,
): Excerpt | undefined {
  return excerpts
    .map((excerpt) => ({
      excerpt,
      found: excerpt.terms.filter((term) => sought.includes(term)).length,
    }))
    .filter(({ found }) => found > 0 && found >= needed)
    .map(({ excerpt, found }) => ({ excerpt, merit: found * RANK_DISCOUNT ** excerpt.index }))
    .sort((a, b) => b.merit - a.merit)[0]?.excerpt;
}
