import { parseClause } from './clause.js';
import { DETERMINERS, FINITE_AUXILIARIES, PREPOSITIONS } from './function-words.js';
import { baseOf, isPastForm } from './inflect.js';
import { withoutFillers } from './openers.js';
import { spelledOut } from './shorthand.js';
import { isModifier, leadEnd, opensClause } from './subject.js';
import { wordSet } from './word-set.js';
import { has, isIn } from './words.js';
import type { Words } from './words.js';

const JOINERS = wordSet('and but so although though whereas yet plus now-that');
const REASONS = wordSet('because since as where cause cuz');
const DASH = /^(?:-{1,3}|[–—;…]|\p{Extended_Pictographic})$/u;
/** Verbs of lasting states, each worth a statement of its own: "I live in Turin and work at…". */
const STANDS_ALONE = wordSet(`
  live work move relocate join leave quit own drive have be use switch prefer hate speak report`);

function startsAfresh(words: Words, from: number, at: number): boolean {
  const word = words[at];
  if (word === undefined) return false;
  if (DASH.test(word.text)) {
    const next = withoutFillers(words.slice(at + 1));
    const complete = parseClause(withoutFillers(words.slice(from, at))) !== null;
    return (
      !complete ||
      parseClause(next) !== null ||
      !(isIn(next[0], DETERMINERS) || has(next[0], 'Name', 'Number'))
    );
  }
  const counts = (): boolean => words.slice(at).some((later) => has(later, 'Number'));
  const joins = isIn(word, JOINERS) || (isIn(word, REASONS) && counts());
  if (!joins && word.text !== ',' && word.text !== ':') return false;
  const next = words[at + 1];
  const asks = isIn(next, FINITE_AUXILIARIES) && /^(?:you|i)$/.test(words[at + 2]?.lower ?? '');
  if (
    !asks &&
    !/^(?:what|how|please|by-the-way|thanks|cheers|check|look|hope)$/.test(next?.lower ?? '') &&
    !opensClause(words, at + 1, word.lower === 'but' || (joins && words[at - 1]?.text === ','))
  )
    return false;
  const head = withoutFillers(words.slice(from, at));
  if (word.lower === 'and') return parseClause(head) !== null && !pairsWithSpeaker(words, at);
  // An opening adverbial belongs to the clause that follows it.
  return leadEnd(words.slice(words.indexOf(head[0] ?? word))) < head.length || head.length === 0;
}

/** "…my wife and I went": the "and" joins two people. */
function pairsWithSpeaker(words: Words, at: number): boolean {
  const before = words[at - 3];
  const owned = words[at - 2]?.lower === 'my' && has(words[at - 1], 'Actor');
  return (
    words[at + 1]?.lower === 'i' && owned && !isIn(before, PREPOSITIONS) && !has(before, 'Verb')
  );
}

/** Gives each of two lasting states the subject that they share. */
function splitPredicates(words: Words): Words[] {
  const clause = parseClause(words);
  if (clause === null || clause.subject.length === 0 || clause.negated) return [words];
  const from = words.length - clause.rest.length;
  for (let at = from; at < words.length - 2; at++) {
    if (
      /^(?:to|that|which|who|when|if|because)$/.test(words[at]?.lower ?? '') &&
      has(words[at + 1], 'Verb', 'Pronoun')
    )
      break;
    if (!/^(?:and|but)$/.test(words[at]?.lower ?? '')) continue;
    const verb = words.slice(at + 1).find((word) => !isModifier(word));
    if (verb === undefined || has(verb, 'Name', 'Gerund')) continue;
    // "Sold the van and bought a car" ends one thing and begins another.
    const trades = clause.verb === 'sell' && /^(?:bought|got)$/.test(verb.lower);
    const lasting =
      trades || (STANDS_ALONE.has(baseOf(verb.lower)) && words[at + 2]?.lower !== 'of');
    const acts = isPastForm(verb.lower) || has(verb, 'Verb');
    const simple =
      clause.tense === 'present' ||
      clause.tense === 'past' ||
      (clause.tense === 'perfect' && isPastForm(verb.lower));
    if (
      !simple ||
      !(lasting || (acts && STANDS_ALONE.has(clause.verb) && !/^(?:be|have)$/.test(clause.verb)))
    )
      continue;
    const second = [...clause.subject, ...words.slice(at + 1)];
    return [withoutFillers(words.slice(0, at)), ...splitPredicates(second)];
  }
  return [words];
}

/** The parts of a sentence that could each be said alone, without their fillers. */
export function segmentsOf(words: Words): Words[] {
  const segments: Words[] = [];
  let from = 0;
  for (let at = 1; at < words.length; at++) {
    if (at === from || !startsAfresh(words, from, at)) continue;
    segments.push(words.slice(from, at));
    from = at + 1;
  }
  segments.push(words.slice(from));
  return segments
    .map(withoutFillers)
    .filter((segment) => segment.length > 0)
    .map(spelledOut)
    .flatMap(splitPredicates);
}
