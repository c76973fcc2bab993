import { isCited, isClaim, shown } from '../comparison.js';
import type { Comparison, Fault } from '../comparison.js';
import { FRAMING } from '../lexicon/paraphrases.js';
import { substanceOf } from '../reading/substance.js';
import type { Substance } from '../reading/substance.js';
import type { Word } from '../reading/words.js';
import { respondsToListener } from './stance.js';

/** What a word that the source lacks costs, by the harm that it does if it is invented. */
const COSTS: Readonly<Record<Substance, number>> = {
  wording: 0,
  notion: 0.2,
  quality: 0.4,
  generality: 0.55,
  thing: 1.3,
};
/** What a word taken from the source earns. Past the first few, a match is no longer chance. */
const EARNS = { nearby: 0.25, cited: 0.5, further: 1 };
const FIRST_FEW = 2;
/** In a candidate with no more claiming words than this, none is there for style. */
const TERSE = 3;

/** What a candidate is built on is never mere wording: "supports Leeds" from "I saw Leeds play". */
function costsOf(own: readonly Word[], comparison: Comparison): Map<Word, number> {
  const { words, english } = comparison;
  const claims = words.filter(isClaim);
  const courtesy = respondsToListener(comparison);
  return new Map(
    own.map((word) => {
      const central = !english || (!courtesy && (claims.length <= TERSE || word === claims[0]));
      const at = words.indexOf(word);
      const substance = substanceOf(words, at);
      // "A stone bridge" is one new thing, and not two.
      const leads =
        substance === 'thing' &&
        own.some((next) => next === words[at + 1] && next.gap === ' ') &&
        substanceOf(words, at + 1) === 'thing';
      const cost = COSTS[leads ? 'quality' : substance];
      return [word, central ? Math.max(cost, COSTS.generality) : cost];
    }),
  );
}

/** A paraphrase pays for its own words with those that it shares. `grounded` ones are paid for. */
export function checkOwnWords(comparison: Comparison, grounded: ReadonlySet<Word>): Fault | null {
  const { words, clauses, findAlike } = comparison;
  const told = words.filter((word) => isClaim(word) || word.role === 'number');
  const cited = told.filter((word) => !isClaim(word) || findAlike(word).some(isCited)).length;
  const own = told.filter((word) => isClaim(word) && findAlike(word).length === 0);
  const nearby = told.length - cited - own.length;
  // "Well done!" is about whatever the other person has just said.
  const anchored = cited > 0 || (nearby > 0 && respondsToListener(comparison));
  if (!anchored && told.length > 0)
    return { check: 'inference', reason: 'It shares nothing with the words that it quotes.' };

  const novel = own.filter((word) => !FRAMING.has(word.stem) && !grounded.has(word));
  const costs = costsOf(novel, comparison);
  const cost = [...costs.values()].reduce((sum, one) => sum + one, 0);
  const first = Math.min(cited, FIRST_FEW);
  const earned = nearby * EARNS.nearby + first * EARNS.cited + (cited - first) * EARNS.further;
  // However true the rest, a whole clause about a new thing is an addition.
  const added = clauses.some(
    (clause) =>
      clause.hasVerb &&
      clause.words.some((word) => costs.get(word) === COSTS.thing) &&
      !clause.words.some((word) => isClaim(word) && findAlike(word).length > 0),
  );
  if (!added && cost <= earned) return null;
  const dearest = novel.toSorted((a, b) => (costs.get(b) ?? 0) - (costs.get(a) ?? 0));
  return {
    check: 'inference',
    reason: `Nothing in the source bears out ${dearest.slice(0, 4).map(shown).join(', ')}.`,
  };
}
