import { PREPOSITIONS } from '../../grammar/function-words.js';
import { capture, matches, splitAt } from '../../grammar/pattern.js';
import { wordGroups, wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import type { Words } from '../../grammar/words.js';
import { asChange, property } from '../claim.js';
import type { Reading } from '../claim.js';
import { ATTRIBUTES } from '../lexicon/attributes.js';
import { QUALITIES } from '../lexicon/kinds.js';
import { partyOf } from '../party.js';
import type { Party } from '../party.js';
import { isName, leadingPhrase } from '../phrases.js';
import { happened, holds } from '../statement.js';
import type { Statement } from '../statement.js';
import { facetOf } from './facets.js';

/** Verbs that say no more than "is". */
const LINKING = wordSet(`
  be run listen live sit stand start begin happen meet host locate base set schedule hold store keep
  deploy park cap configure plan book point default`);
/** Verbs that name the property themselves. */
const PROPERTY_VERBS = wordGroups({
  name: 'call name title',
  price: 'cost',
  weight: 'weigh',
  end: 'end close finish expire',
  opening: 'open',
});
const CHANGING = wordSet(`
  change move switch update set reset raise increase bump lower reduce decrease cut drop rise fall go
  grow shrink jump climb push postpone delay reschedule shift bring extend shorten upgrade downgrade
  migrate relocate rename rebrand slip adjust rotate transfer double pull turn`);
const MOVING = wordSet('move relocate transfer migrate');
const PARTICLES = wordSet('up down back forward over out');

function attribute(statement: Statement, party: Party, preposition: string, words: Words): Reading | null {
  const facet = facetOf(preposition, words, party.nouns);
  if (facet === null) return null;
  const isPerson = party.kind === 'relation' || (party.kind === 'name' && statement.clause.subject.some((word) => has(word, 'Person')));
  // A person is in Oslo for a day and "a climber" for good: neither is a setting.
  if (isPerson && (facet.key.length > 0 ? /^(?:location|date|time|platform|colour|switch|availability)$/.test(facet.key[0] ?? '') : !isName(facet.value))) return null;
  if (party.kind === 'name' && facet.key.length === 0 && !has(facet.value[0], 'Number')) return null;
  return property(statement, party, facet.key, facet.value, facet.room);
}

/** What a thing is, is called, costs, or where and when it is. */
export function readAttribute(statement: Statement): Reading | null {
  const { verb, party, clause, dated, core } = statement;
  if (party.kind === 'speaker' || !(holds(statement) || (statement.tense === 'future' && statement.changed))) return null;
  if (has(clause.subject[0], 'Gerund') || party.nouns.length > 5 || matches(clause.verbs, 'can *')) return null;
  const own = PROPERTY_VERBS.get(verb);
  if (own === 'name') return clause.passive && core.length > 0 && core.length <= 4 ? property(statement, party, ['name'], core, 'one') : null;
  if (own !== undefined && dated.some((word) => has(word, 'Number', 'When'))) {
    return property(statement, party, [own], dated, dated.length <= 4 && !matches(dated, '* on|for *') ? 'one' : 'many');
  }
  if (clause.passive && QUALITIES.has(clause.verbs.at(-1)?.lower ?? '')) return null;
  if (!LINKING.has(verb) || (clause.progressive && verb !== 'run')) return null;
  const [due] = capture(dated, 'due on|by|at? *');
  if (due) return property(statement, party, ['deadline'], due, 'one');
  const words = core.length > 1 || (core.length === 1 && !isIn(core[0], PREPOSITIONS) && !has(core[0], 'Number')) ? core : dated;
  const [first, ...rest] = words;
  if (verb !== 'be' && !isIn(first, PREPOSITIONS) && !words.some((word) => has(word, 'Number', 'When'))) return null;
  if (!isIn(first, PREPOSITIONS) || rest.length === 0) return attribute(statement, party, '', words);
  const sets = /^(?:to|for)$/.test(first?.lower ?? '') && verb !== 'be';
  return attribute(statement, party, sets ? '' : (first?.lower ?? ''), rest);
}

/** A change leaves out the preposition that its result would have: "moved to 10:15" is "at 10:15". */
function changedTo(statement: Statement, party: Party, target: Words): Reading | null {
  const news = asChange(statement);
  if (/^re(?:name|brand)$/.test(statement.verb)) return property(news, party, party.nouns.at(-1) === 'name' ? [] : ['name'], target, 'one');
  const moved = MOVING.has(statement.verb) && !ATTRIBUTES.has(party.nouns.at(-1) ?? '');
  const rescheduled = moved || /^(?:push|reschedule|shift|postpone)$/.test(statement.verb);
  if (rescheduled && matches(target, '#Number') && !ATTRIBUTES.has(party.nouns.at(-1) ?? '')) return attribute(news, party, 'at', target);
  const place = statement.verb === 'migrate' ? 'on' : 'in';
  const labelled = matches(target, '#Noun|#Verb #Number *?');
  return attribute(news, party, moved || labelled ? place : '', target);
}

/** "The limit rose to 60", "we renamed it from A to B". */
export function readChange(statement: Statement): Reading | null {
  const { verb, dated, clause, speaker } = statement;
  if (!CHANGING.has(verb) || !happened(statement)) return null;
  const [before, [, ...target]] = splitAt(dated, ({ lower }) => lower === 'to' || (lower === 'until' && verb !== 'go'));
  const [object] = splitAt(before, (word) => word.lower === 'from' || word.lower === 'by' || isIn(word, PARTICLES) || has(word, 'When'));
  const [withoutOld] = splitAt(target, ({ lower }, i) => i > 0 && /^(?:from|and|after|due)$/.test(lower));
  const [value] = splitAt(withoutOld, (word, i) => i > 0 && has(word, 'When') && !has(withoutOld[0], 'When'));
  const trimmed = isIn(value.at(-1), PREPOSITIONS) ? value.slice(0, -1) : value;
  if (trimmed.length === 0 || has(trimmed[0], 'Infinitive') && trimmed.length > 2) return null;
  const party = object.length > 0 ? partyOf(object, speaker) : statement.party;
  if (party.kind === 'speaker' || matches(object, 'it|them|that|this|him|her')) return null;
  // Only an amount "goes" or "falls" to a value; a person or a parcel goes to a place.
  const literal = /^(?:go|fall|rise|grow|jump|climb|drop|bring|pull|turn|cut|push|raise)$/.test(verb);
  if (literal && !trimmed.slice(0, 2).some((word) => has(word, 'Number', 'When', 'Date'))) return null;
  if (party.kind === 'relation' && !isName(leadingPhrase(trimmed)[0])) return null;
  return clause.subject.length > 0 || object.length > 0 ? changedTo(statement, party, trimmed) : null;
}
