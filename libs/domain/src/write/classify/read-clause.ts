import type { Clause } from '../grammar/clause.js';
import { capture, matches } from '../grammar/pattern.js';
import { wordSet } from '../grammar/word-set.js';
import { has } from '../grammar/words.js';
import { asChange, reading } from './claim.js';
import type { Reader, Reading } from './claim.js';
import { keyOf, keyWordsOf, normaliseTopicKey, valueOf } from './normalise.js';
import { readAttribute, readTurnedAttribute } from './readers/attributes.js';
import { readChange, readNewOne, readReplacement, readSwitch } from './readers/changes.js';
import { readGroup } from './readers/groups.js';
import { readNumbered, readSlot } from './readers/slots.js';
import { readInstruction } from './readers/instructions.js';
import { readTask } from './readers/tasks.js';
import { readHabit, readParting } from './readers/habits.js';
import { readHome } from './readers/home.js';
import { readPerson } from './readers/person.js';
import { readMentionedMeasure, readQuantity } from './readers/quantities.js';
import { readRole } from './readers/roles.js';
import { readTaste } from './readers/tastes.js';
import { readTool } from './readers/tools.js';
import { readWork } from './readers/work.js';
import { statementOf, withoutDates } from './statement.js';
import type { Statement } from './statement.js';

/** From the most particular to the most general: the first to answer decides. */
const READERS: readonly Reader[] = [
  readHome,
  readRole,
  readWork,
  readPerson,
  readGroup,
  readNumbered,
  readReplacement,
  readTool,
  readChange,
  readSwitch,
  readNewOne,
  readMentionedMeasure,
  readTaste,
  readTurnedAttribute,
  readAttribute,
  readParting,
  readQuantity,
  readSlot,
  readHabit,
];

/** Undated, these tell someone's background rather than an occasion. */
const PAST_STATES = /^(?:study|live|work|graduate|major|serve|teach)$/;

function isEvent({ tense, clause, verb, party }: Statement): boolean {
  const dated = clause.words.some(
    (word, i) => has(word, 'When') && !/^(?:since|until)$/.test(clause.words[i - 1]?.lower ?? ''),
  );
  if (
    /^(?:bear|born|grow|raise)$/.test(verb) &&
    party.kind !== 'thing' &&
    (clause.passive || clause.rest[0]?.lower === 'up')
  )
    return false;
  if (tense === 'past') return dated || !PAST_STATES.test(verb);
  if (tense === 'perfect')
    return !clause.progressive && (dated || matches(clause.verbs, '*? just|recently *'));
  return dated && (tense === 'future' || (clause.progressive && tense === 'present'));
}

/** With no topic, the wording is the value, so only an exact repeat meets it. */
function readLoosely(statement: Statement): Reading {
  const { clause, party, tense } = statement;
  const event = isEvent(statement);
  const words = [...clause.verbs, ...clause.rest, ...clause.lead];
  const thing = party.kind === 'thing' ? party.nouns : [];
  // An event's one date is compared apart from its value.
  const value = valueOf(
    event && words.filter((word) => has(word, 'When')).length === 1 ? withoutDates(words) : words,
  );
  const plain = {
    ...statement,
    negated: false,
    displaced: [],
    tense: tense === 'former' ? 'past' : tense,
  } as const;
  const found = reading(plain, keyOf([...thing, clause.verb]), value, 'many');
  return { ...found, type: event ? 'event' : 'fact', keyed: false };
}

const NO_SCOPE = wordSet(`
  context background reference record info information fact general case moment time being end present
  reality future last point stage opinion what sure once`);

/** "On weekends I get up at 9" is no rival to "I get up at 6". */
function scoped(found: Reading, { lead, tense }: Clause): Reading {
  const [scope = []] = capture(lead, 'in|on|at|for|during|when|whenever *');
  const nouns = keyWordsOf(scope.filter((word) => !has(word, 'When', 'Sign')));
  if (
    nouns.length === 0 ||
    tense !== 'present' ||
    !found.keyed ||
    nouns.some((noun) => NO_SCOPE.has(noun)) ||
    scope.some((word) => has(word, 'When'))
  )
    return found;
  return { ...found, topicKey: normaliseTopicKey(`${nouns.join('_')}_${found.topicKey}`) };
}

export interface Circumstances {
  readonly speaker: string;
  /** The sentence takes something back, which says as much as a "now". */
  readonly corrects: boolean;
  /** Every command is a standing instruction, as when a caller asks for it to be remembered. */
  readonly anyCommand?: boolean;
}

/** Where a clause belongs among the others. */
export function readClause(
  clause: Clause,
  { speaker, corrects, anyCommand = false }: Circumstances,
): Reading {
  const said = statementOf(clause, speaker);
  const statement = corrects ? asChange(said) : said;
  const directive = readTask(statement, anyCommand) ?? readInstruction(statement, anyCommand);
  if (directive) return directive;
  const planned =
    statement.tense === 'present' && clause.progressive && isEvent(statement) && !statement.changed;
  for (const read of planned ? [] : READERS) {
    const found = read(statement);
    if (found) return scoped(found, clause);
  }
  return readLoosely(statement);
}
