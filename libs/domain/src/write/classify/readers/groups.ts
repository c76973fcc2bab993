import { capture, matches } from '../../grammar/pattern.js';
import { wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import { asChange, ending, reading } from '../claim.js';
import type { Reading } from '../claim.js';
import { leadingPhrase } from '../phrases.js';
import { happened, holds, isPerson } from '../statement.js';
import type { Statement } from '../statement.js';

const GROUPS = wordSet(
  'club choir band society committee board union league orchestra group council',
);
const UNIT = 'team|department|squad|plan|tier';

function readMembership(statement: Statement): Reading | null {
  const { verb, core } = statement;
  const leaves = /^(?:leave|quit|resign|drop|step)$/.test(verb) && happened(statement);
  const belongs = /^(?:be|belong|sing|play|serve|sit)$/.test(verb) && holds(statement);
  const [words = []] = leaves
    ? capture(core, 'out|down? of|from? *')
    : capture(core, 'a? member|part of *', 'in|on|to|with *');
  const [group] = leadingPhrase(words);
  if (!(leaves || belongs) || !isIn(group.at(-1), GROUPS)) return null;
  return leaves
    ? ending(statement, 'membership', group)
    : reading(statement, 'membership', group, 'many');
}

/** The team or the price plan that someone is on. */
function readUnit(statement: Statement): Reading | null {
  const { verb, core } = statement;
  const moves =
    /^(?:move|switch|transfer|upgrade|downgrade|change)$/.test(verb) && happened(statement);
  const is = /^(?:be|work|subscribe)$/.test(verb) && holds(statement);
  const [before, name] = capture(core, `*? on|in|to the|our|a? * ${UNIT}`);
  if (!(moves || is) || before === undefined || name === undefined || name.length > 3) return null;
  if (
    name.some((word) => has(word, 'Number')) ||
    !(before.length === 0 || matches(before, 'from|over *?'))
  )
    return null;
  const topic = matches(core, '* plan|tier') ? 'plan' : 'team.name';
  return reading(moves ? asChange(statement) : statement, topic, name, 'one-if-changed');
}

export function readGroup(statement: Statement): Reading | null {
  return isPerson(statement) ? (readMembership(statement) ?? readUnit(statement)) : null;
}
