import { PREPOSITIONS } from '../../grammar/function-words.js';
import { capture, matches, splitAt } from '../../grammar/pattern.js';
import { wordGroups, wordSet } from '../../grammar/word-set.js';
import { has, isIn, plainWord } from '../../grammar/words.js';
import type { Words } from '../../grammar/words.js';
import { asChange, property } from '../claim.js';
import type { Reading } from '../claim.js';
import { ATTRIBUTES, TIMES } from '../lexicon/attributes.js';
import { QUALITIES } from '../lexicon/kinds.js';
import { OCCUPATIONS } from '../lexicon/people.js';
import { partyOf } from '../party.js';
import type { Party } from '../party.js';
import { isName, leadingPhrase } from '../phrases.js';
import { happened, holds } from '../statement.js';
import type { Statement } from '../statement.js';
import { attribute } from './attributes.js';

const MOVING = wordSet('move relocate transfer migrate');
/** Only an amount or a date does these "to" a value; a person or a parcel goes to a place. */
const OF_AMOUNTS = wordSet(
  'go fall rise grow jump climb drop bring pull turn cut push raise come expand up',
);
const CHANGING = new Set([
  ...MOVING,
  ...OF_AMOUNTS,
  ...wordSet(`change switch update set reset increase bump lower reduce decrease shrink postpone delay
    reschedule shift extend shorten upgrade downgrade rename rebrand slip adjust rotate double halve
    reassign hand scale revise correct revert`),
]);
const PARTICLES = wordSet('up down back forward over out from by');
const SWITCHED = wordGroups({
  enabled: 'enable',
  disabled: 'disable',
  closed: 'close',
  open: 'reopen',
  paused: 'pause',
});

/** A change leaves out the preposition that its result would have: "moved to 10:15" is "at 10:15". */
function changedTo(statement: Statement, party: Party, target: Words): Reading | null {
  const { verb } = statement;
  const news = asChange(statement);
  const head = party.nouns.at(-1) ?? '';
  if (/^re(?:name|brand)$/.test(verb))
    return property(news, party, head === 'name' ? [] : ['name'], target, 'one');
  if (/^(?:reassign|hand)$/.test(verb))
    return isName(target) ? property(news, party, ['owner'], target, 'one') : null;
  if (verb === 'extend' && has(target[0], 'When') && !TIMES.has(head))
    return property(news, party, ['end'], target, 'one');
  const moved =
    MOVING.has(verb) && !ATTRIBUTES.has(head) && !OCCUPATIONS.has(head) && head !== 'owner';
  const rescheduled = moved || /^(?:push|reschedule|shift|postpone)$/.test(verb);
  if (rescheduled && matches(target, '#Number') && !ATTRIBUTES.has(head))
    return attribute(news, party, 'at', target);
  const labelled = matches(target, '#Noun|#Verb #Number *?');
  return attribute(
    news,
    party,
    moved || labelled ? (verb === 'migrate' ? 'on' : 'in') : '',
    target,
  );
}

/** What was changed, if it is not the subject, and its new value. */
function partsOf({ dated, verb }: Statement): [Words, Words] {
  const [before, [, ...target]] = splitAt(
    dated,
    ({ lower }) => lower === 'to' || (verb !== 'go' && /^(?:until|as)$/.test(lower)),
  );
  if (target.length === 0 && verb === 'rename')
    return splitAt(dated, (word, i) => has(word, 'Name') && (i > 0 || dated.length <= 2));
  const [object] = splitAt(before, (word) => isIn(word, PARTICLES) || has(word, 'When'));
  const [withoutOld] = splitAt(
    target,
    ({ lower }, i) => i > 0 && /^(?:from|and|after|due)$/.test(lower),
  );
  const [value] = splitAt(
    withoutOld,
    (word, i) => i > 0 && has(word, 'When') && !has(withoutOld[0], 'When'),
  );
  return [object, isIn(value.at(-1), PREPOSITIONS) ? value.slice(0, -1) : value];
}

/** "The limit rose to 60", "we renamed the project from A to B". */
export function readChange(statement: Statement): Reading | null {
  const { verb, clause, speaker, tense } = statement;
  const underWay =
    tense === 'present' &&
    clause.progressive &&
    !statement.negated &&
    /^(?:change|rename|raise|lower|increase|reduce|bump|push|reschedule)$/.test(verb);
  if (!CHANGING.has(verb) || !(happened(statement) || underWay)) return null;
  const [object, value] = partsOf(statement);
  if (
    value.length === 0 ||
    (has(value[0], 'Infinitive') && value.length > 2 && !has(value[1], 'Number'))
  )
    return null;
  const party = object.length > 0 ? partyOf(object, speaker) : statement.party;
  if (party.kind === 'speaker' || matches(object, 'it|them|that|this|him|her')) return null;
  if (
    OF_AMOUNTS.has(verb) &&
    !value.slice(0, 2).some((word) => has(word, 'Number', 'When', 'Date'))
  )
    return null;
  if (party.kind === 'relation' && !isName(leadingPhrase(value)[0])) return null;
  return changedTo(statement, party, value);
}

/** "We turned off the alerts" leaves the alerts off. */
export function readSwitch(statement: Statement): Reading | null {
  const { verb, core, clause, speaker } = statement;
  if (!happened(statement)) return null;
  const toggle = /^(?:turn|switch)$/.test(verb)
    ? [core[0], core.at(-1)].find((word) => /^(?:on|off)$/.test(word?.lower ?? ''))
    : undefined;
  const state = toggle?.lower ?? SWITCHED.get(verb);
  const object = core.filter((word) => word !== toggle);
  const thing = clause.passive || object.length === 0 ? clause.subject : object;
  const party = partyOf(thing, speaker);
  const quality = QUALITIES.get(state ?? '');
  if (
    state === undefined ||
    quality === undefined ||
    party.kind === 'speaker' ||
    matches(thing, 'a|an|on|it|#Number *?')
  )
    return null;
  return property(asChange(statement), party, [quality], state, 'one');
}

/** "I have a new landlord, Ms Oke": the value is in apposition. */
export function readNewOne(statement: Statement): Reading | null {
  const { verb, rest, party, speaker } = statement;
  const gains =
    (verb === 'have' && holds(statement)) ||
    (/^(?:get|hire|find|appoint)$/.test(verb) && happened(statement));
  const [thing, value] = gains ? capture(rest, 'a new * now? ,|:|-|–|—|named|called *') : [];
  if (thing === undefined || value === undefined || party.kind !== 'speaker') return null;
  const owned = partyOf(
    [plainWord(statement.clause.subject[0]?.lower === 'we' ? 'our' : 'my'), ...thing],
    speaker,
  );
  // A new dog does not replace the old one.
  return owned.same === 'always' && has(value[0], 'Name', 'Number', 'Code')
    ? attribute(asChange(statement), owned, '', value)
    : null;
}

/** "I replaced my car with a Skoda": the old one is named by what it was, and the new by its name. */
export function readReplacement(statement: Statement): Reading | null {
  const { verb, core, party, speaker } = statement;
  const replaces = /^(?:replace|swap|trade)$/.test(verb) && happened(statement);
  const [old, value] = replaces ? capture(core, 'in? my old? * in? with|for *') : [];
  if (old === undefined || value === undefined || party.kind !== 'speaker') return null;
  const owned = partyOf([plainWord('my'), ...old], speaker);
  const isSort = old.length === 1 && !has(old[0], 'Name', 'Code') && owned.same === 'always';
  return isSort && matches(value, 'a|an #Name *?')
    ? attribute(asChange(statement), owned, '', value)
    : null;
}
