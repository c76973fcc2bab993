import type { Moment } from '#contracts';
import { truncate } from '../../text/clean-text.js';
import type { Span } from '../../time/calendar.js';
import { resolveDates } from '../../time/resolve-dates.js';
import type { WeightedTerm } from '../hits.js';
import type { QueryHints } from '../query-hints.js';
import { fingerprintOf } from '../terms/fingerprint.js';
import { fold } from '../terms/fold.js';
import { exactMarker } from '../terms/markers.js';
import { wordsOf } from '../terms/tokenize.js';
import { WEIGHTS } from '../weights.js';
import { intentOf, type Intent } from './intent.js';
import { bystandersOf, inFirstPerson, mentionsOf } from './people.js';
import { periodMarkers, periodsOf, toldWithin } from './period.js';
import { contentTermsOf, distinctTerms } from './query-terms.js';
import { recastAsStatement } from './recast.js';
import { withoutRequestFrame } from './request-frame.js';
import { keyTermOf, topicKeysOf } from './topic-keys.js';

const MAX_EMBEDDED_LENGTH = 2000;

export interface QueryAnalysis extends Intent {
  /** The text to embed. It does not depend on hints. */
  readonly vectorText: string;
  /** A sentence like the answer, also to embed; null if it would add nothing. */
  readonly hypothesis: string | null;
  readonly fingerprint: number;
  /** The query's own words. */
  readonly terms: readonly WeightedTerm[];
  /** Further terms that may find an answer, but that a good answer need not have. */
  readonly expansions: readonly WeightedTerm[];
  readonly keys: readonly WeightedTerm[];
  /** The folded names of all speakers, and of those whom the query names. */
  readonly speakers: readonly string[];
  readonly people: readonly string[];
  /** Those of the people who are not the query's subject. */
  readonly bystanders: readonly string[];
  readonly periods: readonly Span[];
  /** The markers of the days on which the periods' events may have been told. */
  readonly dates: readonly string[];
}

export interface QueryContext {
  readonly speakers: readonly string[];
  readonly reference: Moment;
  readonly hints?: QueryHints;
  /** With no hypothesis from a model, make one of the question's own words. */
  readonly recast?: boolean;
}

export function analyseQuery(
  asked: string,
  { speakers, reference, hints, recast = false }: QueryContext,
): QueryAnalysis {
  const query = withoutRequestFrame(asked);
  const mentions = mentionsOf(query, speakers);
  const hintedPeople = (hints?.people ?? []).flatMap((name) => mentionsOf(name, speakers));
  const dates = resolveDates(query, reference);
  const periods = periodsOf(dates);
  const fingerprint = fingerprintOf(asked);
  const vectorText = truncate(inFirstPerson(query, mentions), MAX_EMBEDDED_LENGTH);

  // People seldom say their own name or the day's date: these match by speaker and by time instead.
  const lesser = new Map([
    ...weighed(
      dates.map(({ text }) => text),
      WEIGHTS.terms.dateWord,
    ),
    ...weighed(
      mentions.map(({ start, end }) => query.slice(start, end)),
      WEIGHTS.terms.name,
    ),
  ]);
  const terms = contentTermsOf(query, lesser);
  const naming = terms.filter(({ weight }) => weight === 1).map(({ term }) => term);
  return {
    ...intentOf(asked),
    vectorText,
    hypothesis:
      truncate(hints?.hypothesis.trim() ?? '', MAX_EMBEDDED_LENGTH) ||
      (recast ? recastAsStatement(vectorText) : null),
    fingerprint,
    terms,
    expansions: distinctTerms([
      ...periods
        .flatMap((period) => periodMarkers(period, reference))
        .map((term) => ({ term, weight: WEIGHTS.terms.date })),
      ...naming
        .filter((term) => keyTermOf(term) !== term)
        .map((term) => ({ term: keyTermOf(term), weight: WEIGHTS.terms.hint })),
      ...contentTermsOf((hints?.terms ?? []).join('\n')).map(({ term, weight }) => ({
        term,
        weight: weight * WEIGHTS.terms.hint,
      })),
    ]),
    keys: distinctTerms([
      { term: exactMarker(fingerprint), weight: 1 },
      ...topicKeysOf(query, naming, hints?.topicKeys ?? []),
    ]),
    speakers: speakers.map(fold),
    people: [...new Set([...mentions, ...hintedPeople].map(({ speaker }) => speaker))],
    bystanders: bystandersOf(query, mentions),
    periods,
    dates: [...new Set(periods.flatMap((period) => periodMarkers(toldWithin(period), reference)))],
  };
}

function weighed(texts: readonly string[], weight: number): [string, number][] {
  return texts.flatMap(wordsOf).map((word) => [word, weight]);
}
