import { PREPOSITIONS } from '../../grammar/function-words.js';
import { singularOf } from '../../grammar/inflect.js';
import { isOrdinal } from '../../grammar/numbers.js';
import { capture, matches } from '../../grammar/pattern.js';
import { wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import type { Words } from '../../grammar/words.js';
import { asChange, property, reading } from '../claim.js';
import type { Reading } from '../claim.js';
import { WEEKDAYS } from '../lexicon/attributes.js';
import { keyWordsOf, valueOf } from '../normalise.js';
import { isName } from '../phrases.js';
import { happened, holds } from '../statement.js';
import type { Statement } from '../statement.js';
import { habitTopic } from './habits.js';
import { toolKindOf } from './tools.js';

const SWITCHING = wordSet('move switch upgrade downgrade update migrate bump transfer');
const BEING_AT = wordSet('be sit work live park stay use run');
/** One does these in many places or with many things at once. */
const MANY_AT_ONCE = wordSet(`
  be have own like love enjoy know speak listen look think believe care want need plan hope try go
  travel invest contribute subscribe talk read write learn`);

/** A numbered place or version that someone is on: "in room 12", "on Python 3.12". */
export function readNumbered(statement: Statement): Reading | null {
  const { verb, core, party } = statement;
  const switches = SWITCHING.has(verb) && happened(statement);
  if (party.kind === 'thing' || !(switches || (BEING_AT.has(verb) && holds(statement))))
    return null;
  const [place = []] = switches
    ? capture(core, 'from|over|up * to the? *', 'over? to the? *').slice(-1)
    : capture(core, 'in|on|at? the? *');
  const [first, second] = place;
  if (first === undefined || second === undefined || place.length > 2) return null;
  const [label, number] = isOrdinal(first.lower) ? [second, first] : [first, second];
  const labels = has(label, 'Noun', 'Verb') && (has(number, 'Number') || isOrdinal(number.lower));
  if (!labels || toolKindOf([label]) === 'phone') return null;
  const facet = [...keyWordsOf([label]), has(label, 'Name') ? 'version' : 'number'];
  return property(
    switches ? asChange(statement) : statement,
    party,
    facet,
    [number],
    'one-if-changed',
  );
}

function isWeekly(value: Words): boolean {
  return (
    WEEKDAYS.has(singularOf(value[0]?.lower ?? '')) &&
    value.every(
      ({ lower }) =>
        WEEKDAYS.has(singularOf(lower)) || /^(?:and|,|morning|evening|night)s?$/.test(lower),
    )
  );
}

/**
 * Any habit that ends on a named place or a day: "we deploy to eu-west-1", "I swim on Mondays".
 * The same words with another ending and a "now" update it.
 */
export function readSlot(statement: Statement): Reading | null {
  const { verb, dated, party } = statement;
  const [needed] = holds(statement) && party.kind === 'thing' ? capture(dated, '* #Number') : [];
  if (needed && isName(needed)) {
    return property(
      statement,
      party,
      [verb, ...keyWordsOf(needed), 'version'],
      dated.slice(-1),
      'one-if-changed',
    );
  }
  const at = dated.findLastIndex((word) => isIn(word, PREPOSITIONS) || word.lower === 'every');
  const [frame, value] = [dated.slice(0, at), dated.slice(at + 1)];
  const simple =
    frame.length <= 3 && !frame.some((word) => has(word, 'Pronoun') || word.lower === 'of');
  if (!holds(statement) || at < 0 || !simple || /^(?:think|consider|plan|hope|want)$/.test(verb))
    return null;
  if (matches(value, '#When')) {
    const facet = /^(?:ship|launch|release|go)$/.test(verb)
      ? ['date']
      : [verb, ...keyWordsOf(frame), 'date'];
    return party.kind === 'thing'
      ? property(statement, party, facet, value, 'one-if-changed')
      : null;
  }
  const weekly = isWeekly(value);
  const identifier =
    matches(value, '#Code') || (value.length === 1 && value[0]?.lower.includes('-') === true);
  const named = (isName(value) || identifier) && !value.some((word) => has(word, 'Person'));
  if (!weekly && (!named || MANY_AT_ONCE.has(verb) || dated[at]?.lower === 'of')) return null;
  // A person's weekly habit stays where "I gave it up" will find it.
  if (weekly && party.kind !== 'thing' && verb !== 'be') {
    return reading(
      statement,
      habitTopic(verb, frame),
      `${verb} ${valueOf(dated)}`,
      'one-if-changed',
    );
  }
  const facet = [verb, ...keyWordsOf(frame), weekly ? 'day' : (dated[at]?.lower ?? '')];
  const normal = weekly ? keyWordsOf(value).join(' ') : value;
  return property(statement, party, facet, normal, 'one-if-changed');
}
