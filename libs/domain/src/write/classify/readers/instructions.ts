import { parseClause } from '../../grammar/clause.js';
import type { Clause } from '../../grammar/clause.js';
import { capture, matches } from '../../grammar/pattern.js';
import { wordGroups, wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import { reading } from '../claim.js';
import type { Reading } from '../claim.js';
import { LANGUAGES } from '../lexicon/kinds.js';
import { keyWordsOf } from '../normalise.js';
import { leadingName } from '../phrases.js';
import { statementOf } from '../statement.js';
import type { Statement } from '../statement.js';
import { readHabit } from './habits.js';
import { toolKindOf, readTool } from './tools.js';

const STANDING = wordSet(`
  always never ever from-now-on going-forward in-future by-default whenever anymore`);
const REPLIES = wordSet('answer answers reply replies response responses explanations summaries');
const REPLYING = wordSet('answer reply respond speak talk write');
/** What one asks an agent not to do for good, rather than just this once. */
const MANNERS = wordSet(
  'use include add mention suggest recommend call apologise apologize send push commit',
);
/** How to write, which nobody asks for just one reply. */
const CONVENTIONS = wordSet('spelling units english pronouns grammar punctuation indentation');
const LENGTHS = wordGroups({
  short: 'short brief briefly concise concisely terse shorter',
  long: 'long detailed thorough verbose longer',
});

const ADDRESSED = [
  '*? the? you|assistant should|must|shall *',
  '*? i|we|user would? want|wants|like|need|prefer|prefers|expect the? you|assistant to? *',
  '*? make|be sure to|you *',
  '*? can|could|would|will you *',
];

/** The command in "I'd like you to…" or "you should…", or the clause itself if it is one. */
export function commandIn(clause: Clause): Clause | null {
  const [lead, bare] = capture(clause.words, ...ADDRESSED);
  const command = lead && bare && lead.length <= 2 ? parseClause([...lead, ...bare]) : clause;
  return command?.tense === 'imperative' ? command : null;
}

function settingOf(statement: Statement): Reading | null {
  const { verb, core, clause } = statement;
  const [name] = /^(?:call|address|refer)$/.test(verb)
    ? capture(core, 'to? me|user as? *', 'to? the user as? *')
    : [];
  if (name && leadingName(name).length > 0)
    return reading(statement, 'address_as', leadingName(name), 'one');
  const conditional = clause.words.some(({ lower }) =>
    /^(?:when|whenever|if|unless|for|about)$/.test(lower),
  );
  const aboutReplies =
    REPLYING.has(verb) || core.some((word) => isIn(word, REPLIES)) || verb === 'be';
  if (conditional || !aboutReplies) return null;
  const language = core.find(({ lower }) => LANGUAGES.has(lower));
  const others = keyWordsOf(
    core.filter((word) => !has(word, 'Name') && !isIn(word, REPLIES)),
  ).filter((word) => !/^(?:in|to|user|only|with|all)$/.test(word));
  if (language && others.length === 0)
    return reading(
      statement,
      'reply.language',
      core.filter((word) => has(word, 'Name')),
      'one',
    );
  const length = core.map(({ lower }) => LENGTHS.get(lower)).find(Boolean);
  // "Short and friendly" asks for more than a length, and must not pass for a repeat of "short".
  const more =
    language !== undefined || core.some((word) => has(word, 'Number') || word.lower === 'and');
  return length === undefined || more ? null : reading(statement, 'reply.length', length, 'one');
}

/** How the agent should work. With `anyCommand`, a command need not say that it is for good. */
export function readInstruction(said: Statement, anyCommand: boolean): Reading | null {
  const { clause, speaker, party } = said;
  const wish =
    party.kind === 'speaker' &&
    /^(?:prefer|like|want)$/.test(said.verb) &&
    said.tense === 'present' &&
    said.core.slice(0, 4).some((word) => isIn(word, REPLIES));
  const command = wish ? clause : commandIn(clause);
  if (command === null) return null;
  const statement: Statement = { ...statementOf(command, speaker), tense: 'present' };
  const setting = settingOf(statement);
  const forbids =
    statement.negated &&
    (MANNERS.has(statement.verb) || setting !== null) &&
    !matches(command.words, '* this|that|it|yet *?');
  const standing =
    clause.words.some((word) => isIn(word, STANDING)) ||
    matches(
      clause.words,
      '*? in the future *?',
      '*? every|each time *',
      '* before|after every|each *',
    );
  const lasting =
    setting?.topicKey === 'address_as' ||
    ((setting !== null || statement.verb === 'keep') &&
      statement.core.some((word) => isIn(word, REPLIES) && word.lower.endsWith('s')));
  const rules =
    matches(command.lead, 'when *') ||
    (statement.verb === 'use' &&
      statement.core.length <= 3 &&
      isIn(statement.core.at(-1), CONVENTIONS)) ||
    (statement.verb === 'use' &&
      statement.displaced.length > 0 &&
      toolKindOf(statement.core) !== undefined);
  if (!(standing || wish || forbids || lasting || rules || anyCommand)) return null;
  const found =
    setting ??
    (command.lead.some((word) => has(word, 'Noun')) ? null : readTool(statement)) ??
    readHabit(statement);
  return (
    found && {
      ...found,
      type: 'instruction',
      subject: speaker,
      topicKey: `instruction.${found.topicKey}`,
      keyed: true,
    }
  );
}
