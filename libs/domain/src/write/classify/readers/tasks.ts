import type { Clause } from '../../grammar/clause.js';
import { capture } from '../../grammar/pattern.js';
import { wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import type { Words } from '../../grammar/words.js';
import { reading } from '../claim.js';
import type { Reading } from '../claim.js';
import { keyOf, keyWordsOf, valueOf } from '../normalise.js';
import type { Statement } from '../statement.js';
import { commandIn } from './instructions.js';

const ERRANDS = wordSet(`
  call phone email text buy pay book renew send submit pick return schedule fix finish file cancel order
  review update deploy merge sign collect prepare write ship reply`);

function reminderIn(clause: Clause): Words {
  const command = commandIn(clause);
  if (command === null) return [];
  const [forgotten] = capture(command.words, 'please? do not let me forget to? *');
  if (forgotten) return forgotten;
  if (command.verb === 'remember') return capture(command.rest, 'to *')[0] ?? [];
  const [when = [], what = []] =
    command.verb === 'remind' ? capture(command.rest, 'the? me|us|user *? to|about|that|of *') : [];
  return what.length > 0 ? [...what, ...when, ...command.lead] : [];
}

function dutyIn({ clause, verb, rest, party, tense, negated }: Statement): Words {
  if (party.kind !== 'speaker' || negated) return [];
  const must = clause.verbs[0]?.lower === 'must' && verb !== 'be' && verb !== 'have';
  const obliged = /^(?:need|have)$/.test(verb) && tense === 'present';
  const [duty = []] = obliged
    ? capture(rest, 'to remember? to? *')
    : must
      ? [[...clause.verbs.slice(-1), ...rest]]
      : [];
  const habitual = duty.some(({ lower }) => /^(?:every|each|always|daily)$/.test(lower));
  const definite =
    has(rest[0], 'Errand') || duty.some((word) => has(word, 'When')) || isIn(duty[0], ERRANDS);
  return definite && !habitual ? duty : [];
}

/** Something to be done: a reminder, or a duty with a date or a plain errand. */
export function readTask(statement: Statement, anyCommand: boolean): Reading | null {
  const { words, tense, lead } = statement.clause;
  const dated =
    anyCommand && tense === 'imperative' && lead.length === 0 && has(words.at(-1), 'When');
  const [reminder = []] = [reminderIn(statement.clause), dated ? words : []].filter(
    ({ length }) => length > 0,
  );
  const errand = reminder.length > 0 ? reminder : dutyIn(statement);
  if (errand.length < 2) return null;
  const found = reading(
    { ...statement, negated: false },
    `task.${keyOf(keyWordsOf(errand.slice(0, 1)))}`,
    valueOf(errand),
    'many',
  );
  return { ...found, type: 'task', subject: statement.speaker, replaces: null };
}
