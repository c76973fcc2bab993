import { baseOf, isGerund } from '../../grammar/inflect.js';
import { capture, matches } from '../../grammar/pattern.js';
import { wordGroups } from '../../grammar/word-set.js';
import { has } from '../../grammar/words.js';
import type { Words } from '../../grammar/words.js';
import { asChange, ending, reading } from '../claim.js';
import type { Reader, Reading } from '../claim.js';
import { PERSONAL_STATES } from '../lexicon/people.js';
import { isName, leadingName, leadingPhrase, nameAfter } from '../phrases.js';
import { happened, holds, isPerson } from '../statement.js';
import type { Statement } from '../statement.js';

const TRANSPORT = wordGroups({
  bike: 'cycle bike bicycle',
  car: 'drive car',
  foot: 'walk foot',
  bus: 'bus',
  train: 'train rail',
  tram: 'tram',
  metro: 'metro subway tube underground',
});

const readAge: Reader = (statement) => {
  const { verb, core } = statement;
  const years =
    matches(core, '#Number', '#Number years|year old?') &&
    /^(?:\d{1,3}|[a-z-]+)$/.test(core[0]?.lower ?? '');
  if (!years) return null;
  if (verb === 'turn' && happened(statement))
    return reading(asChange(statement), 'age', core.slice(0, 1), 'one');
  return verb === 'be' && holds(statement)
    ? reading(statement, 'age', core.slice(0, 1), 'one')
    : null;
};

const readState: Reader = (statement) => {
  const { verb, core, clause } = statement;
  const said = clause.passive ? [...clause.verbs.slice(-1), ...core] : core;
  const [state, ...rest] = matches(said, 'a|an *') ? said.slice(1) : said;
  const topic = PERSONAL_STATES.get(state?.lower ?? '');
  if (
    state === undefined ||
    topic === undefined ||
    !(rest.length === 0 || matches(rest, 'to #Name *?'))
  )
    return null;
  const becomes =
    (clause.passive
      ? clause.verbs.some(({ lower }) => /^got/.test(lower))
      : /^(?:go|become|turn)$/.test(verb)) && happened(statement);
  const is = (verb === 'be' || clause.passive) && holds(statement);
  return becomes || is
    ? reading(
        becomes ? asChange(statement) : statement,
        topic,
        said.slice(said.indexOf(state)),
        rest.length > 0 ? 'one-if-changed' : 'one',
      )
    : null;
};

const readName: Reader = (statement) => {
  const { verb, core, party } = statement;
  const introduces =
    party.kind === 'speaker' &&
    verb === 'be' &&
    holds(statement) &&
    isName(core) &&
    has(core[0], 'Person');
  return introduces ? reading(statement, 'name', core, 'one-if-changed') : null;
};

const readPartner: Reader = (statement) => {
  const { verb, core } = statement;
  const seeing = verb === 'date' && holds(statement) && isName(core);
  if (seeing) return reading(statement, 'partner', core, 'one-if-changed');
  if (!/^(?:break|split)$/.test(verb) || !happened(statement) || core[0]?.lower !== 'up')
    return null;
  const [other = []] = capture(statement.clause.subject, '* and i');
  const name = [...nameAfter(core, 'with'), ...leadingName(other)];
  return name.length > 0 ? ending(statement, 'partner', name) : null;
};

function modeOf({ verb, core }: Statement): string | undefined {
  const [by] = capture(core, 'to? work? by|on *');
  if (
    /^(?:commute|go|get|travel)$/.test(verb) &&
    (verb === 'commute' || core[1]?.lower === 'work')
  ) {
    return by?.length === 1 ? TRANSPORT.get(by[0]?.lower ?? '') : undefined;
  }
  const [vehicle] = capture(core, '*? to work');
  if (vehicle === undefined) return undefined;
  const word = vehicle.at(-1)?.lower ?? verb;
  return TRANSPORT.get(isGerund(word) ? baseOf(word) : word);
}

const readCommute: Reader = (statement) => {
  const mode = holds(statement) ? modeOf(statement) : undefined;
  return mode === undefined ? null : reading(statement, 'commute', mode, 'one-if-changed');
};

/** Verbs whose object is the one value of a topic. */
const SLOTS: readonly (readonly [verb: string, pattern: string, topic: string, named: boolean])[] =
  [
    ['report', 'directly? to *', 'manager', true],
    ['go', 'by *', 'name', true],
    ['drive', 'a|an *', 'car', false],
    ['bank', 'with|at *', 'bank', true],
    ['study', 'at *', 'school', true],
    ['major', 'in *', 'major', false],
  ];

const readSoleObject: Reader = (statement) => {
  if (!holds(statement)) return null;
  for (const [verb, pattern, topic, named] of SLOTS) {
    const [object] = statement.verb === verb ? capture(statement.core, pattern) : [];
    const value: Words =
      object === undefined ? [] : named ? leadingName(object) : leadingPhrase(object)[0];
    const qualified = matches(object ?? [], '* for|at|on|in *');
    if (value.length > 0)
      return reading(
        { ...statement, additional: statement.additional || qualified },
        topic,
        value,
        /^(?:manager|name)$/.test(topic) ? 'one' : 'one-if-changed',
      );
  }
  return null;
};

const readWorkMode: Reader = (statement) => {
  const { verb, core } = statement;
  if (verb !== 'work' || !holds(statement)) return null;
  const modes = [
    ['work.mode', 'remote', 'fully? remotely|remote', 'from home'],
    ['work.mode', 'office', 'in|from|at the|an office', 'on-site|onsite|in-person'],
    ['work.hours', 'full-time', 'full-time', 'full time'],
    ['work.hours', 'part-time', 'part-time', 'part time'],
  ] as const;
  const mode = modes.find(([, , ...patterns]) => matches(core, ...patterns));
  return mode
    ? reading({ ...statement, additional: false }, mode[0], mode[1], 'one-if-changed')
    : null;
};

/** Settled for life, so only a correction gives another value. */
const readOrigin: Reader = (statement) => {
  const { verb, core, dated, clause } = statement;
  const born =
    clause.verbs.at(-1)?.lower === 'born' || (verb === 'be' && core[0]?.lower === 'born');
  const hails = (verb === 'be' || verb === 'come') && holds(statement) && core[0]?.lower === 'from';
  const place = born ? nameAfter(core, 'in') : hails ? nameAfter(core, 'from') : [];
  if (place.length > 0)
    return reading(statement, born ? 'birthplace' : 'origin', place, 'one-if-changed');
  const date = dated.filter((word) => has(word, 'When', 'Number', 'Date'));
  return born && date.length > 0 ? reading(statement, 'birth.date', date, 'one-if-changed') : null;
};

/** What a person has one of: an age, a marital status, a manager, a way to get to work. */
export function readPerson(statement: Statement): Reading | null {
  if (!isPerson(statement)) return null;
  for (const read of [
    readAge,
    readName,
    readState,
    readPartner,
    readCommute,
    readSoleObject,
    readWorkMode,
    readOrigin,
  ]) {
    const found = read(statement);
    if (found) return found;
  }
  return null;
}
