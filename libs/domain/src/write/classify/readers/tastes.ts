import { baseOf, isGerund } from '../../grammar/inflect.js';
import { capture, matches, splitAt } from '../../grammar/pattern.js';
import { wordGroups, wordSet } from '../../grammar/word-set.js';
import type { Words } from '../../grammar/words.js';
import { reading } from '../claim.js';
import type { Reading } from '../claim.js';
import { keyWordsOf, valueOf } from '../normalise.js';
import { holds, isPerson } from '../statement.js';
import type { Statement } from '../statement.js';
import { toolKindOf } from './tools.js';

const LIKING = wordSet('like love enjoy adore');
const DISLIKING = wordSet('hate dislike detest loathe despise');
const ALTERNATIVES = wordGroups({
  drink: 'tea coffee',
  contact: 'email phone text sms call',
  'time.of_day': 'morning afternoon evening',
});

/** "To run" and "running" are one thing to like. */
function liked(words: Words): string {
  const [first, ...rest] = words[0]?.lower === 'to' ? words.slice(1) : words;
  if (first === undefined) return '';
  const activity = words[0]?.lower === 'to' || isGerund(first.lower);
  return activity ? `${baseOf(first.lower)} ${valueOf(rest)}`.trim() : valueOf([first, ...rest]);
}

function readPreference(statement: Statement): Reading | null {
  const [choice, [, ...other]] = splitAt(
    statement.core,
    ({ lower }, i) =>
      lower === 'over' || (lower === 'to' && i > 0 && i <= 2 && statement.core[0]?.lower !== 'to'),
  );
  const head = keyWordsOf(choice).at(-1);
  if (head === undefined) return null;
  const kind = toolKindOf(choice) ?? ALTERNATIVES.get(head) ?? head;
  const displaced = other.length > 0 ? other : statement.displaced;
  // Two tools or two drinks may each be preferred for its own purpose.
  const room = choice.length <= 3 ? 'one-if-changed' : 'many';
  return reading({ ...statement, displaced }, `prefers.${kind}`, liked(choice), room);
}

/** Likes and dislikes are one topic, so that one can end the other. */
export function readTaste(statement: Statement): Reading | null {
  const { verb, core, negated, clause } = statement;
  if (!isPerson(statement) || !holds(statement)) return null;
  if (verb === 'prefer') return readPreference(statement);
  const [fanOf] =
    verb === 'be' ? capture(core, 'a big|huge? fan of *', 'into *', 'fond of *', 'keen on *') : [];
  const cannotStand = /^(?:stand|bear)$/.test(verb) && negated && matches(clause.verbs, '*? can *');
  if (!fanOf && !cannotStand && !LIKING.has(verb) && !DISLIKING.has(verb)) return null;
  if (DISLIKING.has(verb) && (negated || statement.tense === 'former')) return null;
  // The main part of "apples, pears and plums" ends at the comma, and would repeat "apples".
  const listed = matches(statement.rest.slice(core.length), ', #Noun|#Gerund *? and|or *');
  const value = liked(fanOf ?? (listed ? statement.rest : core));
  return value === ''
    ? null
    : reading({ ...statement, negated: negated || DISLIKING.has(verb) }, 'likes', value, 'many');
}
