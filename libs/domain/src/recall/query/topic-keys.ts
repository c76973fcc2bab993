import { KEY_SYNONYMS, SYNONYMS } from '../../write/classify/lexicon/attributes.js';
import type { WeightedTerm } from '../hits.js';
import { topicMarker, topicMarkerOfTerms } from '../terms/markers.js';
import { stem } from '../terms/stem.js';
import { WEIGHTS } from '../weights.js';

/** Questions that ask for an attribute without naming it. */
const IMPLIED: readonly (readonly [RegExp, string])[] = [
  [/\b(?:where|city|town|country)\b.{0,60}\b(?:lives?|living|based|resides?|home)\b/i, 'residence'],
  [/\b(?:where|who|company)\b.{0,60}\b(?:works?|working|employed|employs)\b/i, 'employer'],
  [/\b(?:job|profession|for a living|for work)\b/i, 'occupation'],
  [/\bhow old\b/i, 'age'],
];
const MAX_KEY_TERMS = 3;
const MAX_NAMING_TERMS = 8;

// The classifier's own tables, so that a query and a memory arrive at the same key.
const KEY_TERMS = new Map([...SYNONYMS].map(([word, usual]) => [stem(word), stem(usual)]));
const USUAL_KEYS = new Map(
  [...KEY_SYNONYMS].map(([key, usual]) => [topicMarker(key), topicMarker(usual)]),
);

/** The term that a topic key would have in place of this one: `manager` for "boss". */
export function keyTermOf(term: string): string {
  return KEY_TERMS.get(term) ?? term;
}

/** The topic keys that a query may mean: a model's, those implied, and runs of its own words. */
export function topicKeysOf(
  query: string,
  terms: readonly string[],
  hinted: readonly string[],
): WeightedTerm[] {
  const implied = IMPLIED.filter(([pattern]) => pattern.test(query)).map(([, key]) => key);
  return [
    ...hinted.map((key) => ({ term: topicMarker(key), weight: WEIGHTS.keys.hinted })),
    ...implied.map((key) => ({ term: topicMarker(key), weight: WEIGHTS.keys.implied })),
    ...(terms.length <= MAX_NAMING_TERMS ? [terms, terms.map(keyTermOf)].flatMap(namedKeys) : []),
  ].flatMap(({ term, weight }) => [
    { term, weight },
    { term: USUAL_KEYS.get(term) ?? term, weight },
  ]);
}

/** A key counts for the share of the query that it accounts for. */
function namedKeys(terms: readonly string[]): WeightedTerm[] {
  return terms.flatMap((_, start) =>
    Array.from({ length: Math.min(MAX_KEY_TERMS, terms.length - start) }, (_, extra) => ({
      term: topicMarkerOfTerms(terms.slice(start, start + extra + 1)),
      weight: (WEIGHTS.keys.named * (extra + 1)) / terms.length,
    })),
  );
}
