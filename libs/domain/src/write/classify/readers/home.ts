import { isCommonWord } from '../../grammar/inflect.js';
import { capture, matches } from '../../grammar/pattern.js';
import { wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import type { Words } from '../../grammar/words.js';
import { asChange, ending, reading } from '../claim.js';
import type { Reading } from '../claim.js';
import { STREETS } from '../lexicon/attributes.js';
import { PROGRAMMING_LANGUAGES, TOOL_KINDS } from '../lexicon/kinds.js';
import { after, leadingName, leadingPhrase, nameAfter } from '../phrases.js';
import { happened, holds, isPerson } from '../statement.js';
import type { Statement } from '../statement.js';

const DWELLINGS = 'flat|apartment|house|home|place|cottage|condo|studio';
const DISTRICTS = wordSet('square park heights hill village quarter district side');
const NOT_PLACES = wordSet('team department group division squad plan tier office branch project');

function isPlace(name: Words, core: Words): boolean {
  const next = core[core.findIndex((word) => word === name.at(-1)) + 1];
  if (name.length === 0 || isIn(next, NOT_PLACES) || has(next, 'Number')) return false;
  if (name.some((word) => has(word, 'Place') || isIn(word, STREETS))) return true;
  const product = name.some(
    ({ text, lower }) =>
      TOOL_KINDS.has(lower) ||
      PROGRAMMING_LANGUAGES.has(lower) ||
      /\p{Ll}\p{Lu}|^\p{Lu}+$/u.test(text),
  );
  return !product && !name.every(({ lower }) => isCommonWord(lower));
}

function home(statement: Statement, place: Words): Reading {
  if (place.some((word) => isIn(word, STREETS))) return reading(statement, 'address', place, 'one');
  // "I live in Italy" leaves "I live in Turin" standing.
  const wide = place.some((word) => has(word, 'Country', 'Region') && !has(word, 'City'));
  const narrow = isIn(place.at(-1), DISTRICTS);
  return reading(statement, 'residence', place, wide || narrow ? 'one-if-changed' : 'one');
}

function streetAddress(core: Words, prepositions: string): Words {
  const [phrase] = leadingPhrase(after(core, prepositions));
  return has(phrase[0], 'Number') && has(phrase[1], 'Name') ? phrase : [];
}

function readMove(statement: Statement): Reading | null {
  const { verb, core } = statement;
  const [left = []] = verb === 'leave' ? [core] : capture(core, 'out|away of|from *');
  const former = leadingName(left);
  const to = matches(core, 'back|here|over|out|house|home? to|into|from|in *')
    ? nameAfter(core, 'to')
    : [];
  const forGood = verb !== 'leave' || matches(core, '* for good');
  if (to.length === 0 && forGood && isPlace(former, core))
    return ending(statement, 'residence', former);
  if (verb === 'leave') return null;
  const address = streetAddress(core, 'to|into');
  if (address.some((word) => isIn(word, STREETS)))
    return reading(asChange(statement), 'address', address, 'one');
  const settles = verb === 'settle' || matches(core, `to|into|in *? ${DWELLINGS}|with *`);
  const place = to.length === 0 && settles ? nameAfter(core, 'in|on') : to;
  const fromPlace =
    place.length > 0 &&
    isPlace(nameAfter(core, 'from'), core) &&
    !place.some(({ lower }) => TOOL_KINDS.has(lower)) &&
    !matches(statement.clause.subject, 'we');
  const briefly = matches(
    core,
    '* for *? week|weeks|month|months|summer|winter|semester|days|while',
  );
  const move = { ...asChange(statement), additional: statement.additional || briefly };
  // A team moves to a product as a household moves to a town, so "we" needs a sign that it is a home.
  const mayBeAMigration =
    verb === 'move' &&
    matches(statement.clause.subject, 'we') &&
    !matches(core, `*? back|out|${DWELLINGS} *?`) &&
    !core.some((word) => has(word, 'Place') || isIn(word, STREETS));
  return (isPlace(place, core) && !mayBeAMigration) || fromPlace ? home(move, place) : null;
}

/** Where someone lives. The place must have a name: "in a small flat" is no rival to "in Turin". */
export function readHome(statement: Statement): Reading | null {
  const { verb, core, party, tense, clause } = statement;
  if (
    party.kind === 'thing' &&
    party.nouns.at(-1) === 'home' &&
    verb === 'be' &&
    holds(statement)
  ) {
    const place = leadingName(core[0]?.lower === 'in' ? core.slice(1) : core);
    const resident = { ...party, subject: party.owner };
    return place.length > 0 ? home({ ...statement, party: resident }, place) : null;
  }
  if (!isPerson(statement)) return null;
  const [move] = /^(?:make|finish|complete)$/.test(verb)
    ? capture(core, 'the|my|our big? move *')
    : [];
  if (move && happened(statement)) return readMove({ ...statement, verb: 'move', core: move });
  const [called] = verb === 'call' && holds(statement) ? capture(core, '* my|our? home') : [];
  if (called && leadingName(called).length > 0) return home(statement, leadingName(called));
  if (/^(?:move|relocate|settle|emigrate|leave)$/.test(verb)) {
    return happened(statement) && !clause.passive ? readMove(statement) : null;
  }
  const stillDoes = tense === 'perfect' && matches(statement.rest, '* since *', '* for * now');
  if (!/^(?:live|reside|base|locate)$/.test(verb) || !(holds(statement) || stillDoes)) return null;
  const address = streetAddress(core, 'at');
  if (address.length > 0) return reading(statement, 'address', address, 'one');
  const place = nameAfter(core, 'in|on|of');
  const seasonal = matches(
    statement.rest,
    '* during|half|part *',
    '* weekdays|weekends',
    '* in the? summer|winter',
  );
  return place.length > 0
    ? home({ ...statement, additional: statement.additional || seasonal }, place)
    : null;
}
