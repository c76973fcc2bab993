import { PREPOSITIONS } from '../../grammar/function-words.js';
import { capture, matches, splitAt } from '../../grammar/pattern.js';
import { wordGroups, wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import type { Words } from '../../grammar/words.js';
import { property } from '../claim.js';
import type { Reading } from '../claim.js';
import { ATTRIBUTES } from '../lexicon/attributes.js';
import { QUALITIES } from '../lexicon/kinds.js';
import { keyWordsOf } from '../normalise.js';
import { partyOf } from '../party.js';
import type { Party } from '../party.js';
import { isName } from '../phrases.js';
import { holds } from '../statement.js';
import type { Statement } from '../statement.js';
import { facetOf } from './facets.js';

/** Verbs that say no more than "is". */
const LINKING = wordSet(`
  be run listen live sit stand start begin happen meet host locate base set schedule hold store keep
  deploy park cap configure plan book point default write build paint pin fix`);
/** Verbs that name the property themselves. */
const PROPERTY_VERBS = wordGroups({
  name: 'call name title',
  price: 'cost',
  weight: 'weigh',
  end: 'end close finish expire',
  opening: 'open',
});

/** "Is 100 for free users" says what the limit for free users is. */
function withQualifier(party: Party, words: Words): [Party, Words] {
  const [value, [, ...qualifier]] = splitAt(
    words,
    ({ lower }, i) => i > 0 && /^(?:for|in|on|at|during|with|from)$/.test(lower),
  );
  const settles =
    has(value[0], 'Number', 'Name', 'Code') &&
    !qualifier.some((word) => has(word, 'When', 'Number'));
  if (!settles || qualifier.length === 0) return [party, words];
  return [{ ...party, nouns: [...keyWordsOf(qualifier), ...party.nouns] }, value];
}

export function attribute(
  statement: Statement,
  whole: Party,
  preposition: string,
  said: Words,
): Reading | null {
  const [party, words] = whole.kind === 'thing' ? withQualifier(whole, said) : [whole, said];
  const facet = facetOf(preposition, words, party.nouns);
  if (facet === null) return null;
  const isPerson =
    party.kind === 'relation' ||
    (party.kind === 'name' && statement.clause.subject.some((word) => has(word, 'Person')));
  // A person is in Oslo for a day and "a climber" for good: neither is a setting.
  const passing =
    facet.key.length > 0
      ? /^(?:location|date|time|platform|colour|switch|availability|kind)$/.test(facet.key[0] ?? '')
      : !isName(facet.value);
  if (isPerson && passing) return null;
  if (
    party.kind === 'name' &&
    (facet.key[0] === 'kind' || (facet.key.length === 0 && !has(facet.value[0], 'Number')))
  )
    return null;
  return property(statement, party, facet.key, facet.value, facet.room);
}

/** What a thing is, is called, costs, or where and when it is. */
export function readAttribute(statement: Statement): Reading | null {
  const { verb, party, clause, dated, core } = statement;
  if (party.kind === 'speaker' || !(holds(statement) || statement.tense === 'future')) return null;
  // What will be is not yet so, unless it is a date or has just been settled.
  if (statement.tense === 'future' && !statement.changed && !has(dated[1], 'When')) return null;
  if (
    has(clause.subject[0], 'Gerund', 'Quoted') ||
    party.nouns.length > 5 ||
    matches(clause.verbs, 'can *')
  )
    return null;
  const own = PROPERTY_VERBS.get(verb);
  if (own === 'name')
    return clause.passive && core.length > 0 && core.length <= 4
      ? property(statement, party, ['name'], core, 'one')
      : null;
  if (own !== undefined && dated.some((word) => has(word, 'Number', 'When'))) {
    return property(
      statement,
      party,
      [own],
      dated,
      dated.length <= 4 && !matches(dated, '* on|for *') ? 'one' : 'many',
    );
  }
  const [assignee] = verb === 'assign' && clause.passive ? capture(core, 'to *') : [];
  if (assignee) return property(statement, party, ['owner'], assignee, 'one-if-changed');
  if (!LINKING.has(verb) || (clause.progressive && verb !== 'run')) return null;
  const [reached] = capture(core, 'up|down to *');
  if (reached && has(reached[0], 'Number')) return attribute(statement, party, '', reached);
  if (core.length === 1 && QUALITIES.get(core[0]?.lower ?? '') === 'frequency')
    return attribute(statement, party, '', core);
  const [due] = capture(dated, 'due on|by|at? *');
  if (due) return property(statement, party, ['deadline'], due, 'one');
  const words =
    core.length > 1 ||
    (core.length === 1 && !isIn(core[0], PREPOSITIONS) && !has(core[0], 'Number'))
      ? core
      : dated;
  const [first, ...rest] = words;
  if (
    verb !== 'be' &&
    !isIn(first, PREPOSITIONS) &&
    !words.some((word) => has(word, 'Number', 'When'))
  )
    return null;
  if (!isIn(first, PREPOSITIONS) || rest.length === 0)
    return attribute(statement, party, '', words);
  const sets = /^(?:to|for)$/.test(first?.lower ?? '') && verb !== 'be';
  return attribute(statement, party, sets ? '' : (first?.lower ?? ''), rest);
}

/** The value comes first, or the holder does: "Friday is my gym day", "Atlas has a budget of $9". */
export function readTurnedAttribute(statement: Statement): Reading | null {
  const { verb, party, clause, core, dated, speaker } = statement;
  if (!holds(statement)) return null;
  const [had, value] = verb === 'have' ? capture(dated, 'a|an * of|on *') : [];
  const isFigure = value !== undefined && has(value[0], 'Number', 'When');
  if (had && isFigure && party.kind === 'name' && isIn(had.at(-1), ATTRIBUTES)) {
    const owner = clause.subject.map((word, i) =>
      i === clause.subject.length - 1 ? { ...word, tags: new Set([...word.tags, 'Owner']) } : word,
    );
    return attribute(statement, partyOf([...owner, ...had], speaker), '', value);
  }
  const isOwned =
    matches(core, 'my|our|#Owner *') && !core.some((word) => isIn(word, PREPOSITIONS));
  const isBare =
    clause.subject.length <= 2 &&
    !matches(clause.subject, 'my|our|the|a|an|#Pronoun|#Determiner *?');
  if (verb !== 'be' || !isOwned || !isBare || party.kind !== 'thing') return null;
  const thing = partyOf(core, speaker);
  const isChosen = thing.nouns.length > 1 && thing.nouns.includes('favourite');
  const isSetting =
    ATTRIBUTES.has(thing.nouns.at(-1) ?? '') &&
    clause.subject.some((word) => has(word, 'Date', 'When', 'Number'));
  const changed = statement.changed || matches(core, '* new *');
  return isChosen || isSetting
    ? attribute({ ...statement, changed }, thing, '', clause.subject)
    : null;
}
