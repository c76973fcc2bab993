import { PREPOSITIONS } from '../../grammar/function-words.js';
import { baseOf, isGerund } from '../../grammar/inflect.js';
import { capture, matches } from '../../grammar/pattern.js';
import { wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import type { Words } from '../../grammar/words.js';
import { ending, reading } from '../claim.js';
import type { Reading } from '../claim.js';
import { keyOf, keyWordsOf, valueOf } from '../normalise.js';
import { leadingPhrase } from '../phrases.js';
import { happened, holds } from '../statement.js';
import type { Statement } from '../statement.js';

const HAVING = wordSet('have own keep subscribe');
/** "Gave up coffee" and "quit the choir" end any of these, without saying which. */
const PRACTISING = wordSet(
  'drink eat take play do practise practice go attend study learn follow watch',
);
const PARTING = wordSet('sell cancel donate rehome scrap');

/** A habit's topic is its verb and the head of its object. */
export function habitTopic(verb: string, words: Words): string {
  const [object] = leadingPhrase(
    /^(?:go|subscribe)$/.test(verb) && words[0]?.lower === 'to' ? words.slice(1) : words,
  );
  const general = matches(object, 'every|each *', 'a lot|bit') || has(object.at(-1), 'Adverb');
  const nouns = general
    ? []
    : keyWordsOf(object).filter(
        (noun) => !/^(?:subscription|membership|lesson|class|course|account)$/.test(noun),
      );
  const head = nouns.at(-1);
  if (head === undefined) return `habit.${keyOf([verb])}`;
  if (HAVING.has(verb)) return `has.${keyOf([head])}`;
  return PRACTISING.has(verb)
    ? `habit.${keyOf([isGerund(head) ? baseOf(head) : head])}`
    : `${keyOf([verb])}.${keyOf([head])}`;
}

function isBare(words: Words): boolean {
  return (
    keyWordsOf(
      words.filter(
        ({ lower }) =>
          !/^(?:to|any|subscription|membership|lessons|class|classes|course|account)$/.test(lower),
      ),
    ).length <= 1
  );
}

/** Selling a thing ends having it, and giving one up ends the habit. */
export function readParting(statement: Statement): Reading | null {
  const { verb, core, party } = statement;
  if (party.kind === 'thing' || !happened(statement)) return null;
  const [given] =
    verb === 'give'
      ? capture(core, 'up on? *')
      : /^(?:quit|stop)$/.test(verb) ||
          (verb === 'drop' && matches(core, '* class|classes|lessons|course'))
        ? [core]
        : [];
  if (given && given.length > 0 && isBare(given))
    return ending(statement, habitTopic('take', given), null);
  const [gone] = PARTING.has(verb) ? [core] : capture(core, 'rid of *', 'away *');
  const [thing] = leadingPhrase(gone ?? []);
  if (!matches(thing, 'my|our|the|their|his|her *', '#Name')) return null;
  const topic = habitTopic('have', thing);
  return isBare(thing)
    ? ending(statement, topic, null)
    : { ...ending(statement, topic, thing), value: `have ${valueOf(thing)}` };
}

/** Whatever else holds. It displaces nothing but its own denial. */
export function readHabit(statement: Statement): Reading | null {
  const { party, core, rest, displaced, ended, clause } = statement;
  if (!holds(statement)) return null;
  const verb = statement.verb === 'own' ? 'have' : statement.verb;
  const none = rest[0]?.lower === 'no';
  const topic = habitTopic(verb, core);
  const prefix = party.kind === 'thing' ? `${keyOf(party.nouns)}.` : '';
  if (
    displaced.length > 0 &&
    isBare(displaced) &&
    statement.clause.words.some(({ lower }) => lower === 'now')
  ) {
    return { ...ending(statement, prefix + habitTopic(verb, displaced), null), keyed: false };
  }
  const stative = verb === 'be';
  if (ended && !stative && isBare(core)) return ending(statement, prefix + topic, null);
  const qualifiers = [...clause.lead, ...clause.verbs].filter(
    ({ lower }) =>
      !/^(?:am|is|are|do|does|not|never|no-longer|have|has|been|used|to|always|usually)$/.test(
        lower,
      ) && lower !== clause.verbs.at(-1)?.lower,
  );
  const valueWith = (words: Words): string =>
    [clause.passive ? 'be' : '', verb, valueOf([...words, ...qualifiers])]
      .filter(Boolean)
      .join(' ');
  // "Allergic to walnuts, not peanuts" takes the place of "allergic to peanuts".
  const contrasts = displaced.length > 0 && !statement.negated && !none;
  const frame = core.slice(0, core.findLastIndex((word) => isIn(word, PREPOSITIONS)) + 1);
  const value = valueWith(contrasts ? statement.dated : none ? rest.slice(1) : rest);
  const found = reading(
    { ...statement, negated: statement.negated || none, displaced: [] },
    prefix + topic,
    value,
    'many',
  );
  const replaces = contrasts ? valueWith([...frame, ...displaced]) : null;
  return { ...found, replaces, keyed: ended };
}
