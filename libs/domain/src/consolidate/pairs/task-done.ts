import { happened } from '../../write/classify/statement.js';
import type { MemorySpan } from '../../write/memory/index.js';
import { termOf, termSet } from '../reading/lexicon.js';
import { readMemory, type ReadMemory } from '../reading/read-memory.js';
import { normalOf } from '../reading/wording.js';
import { isTimeKind, kindOf } from '../../write/verify/lexicon/kinds.js';
import { has } from '../../write/grammar/words.js';

/** How a task is set and timed, as against what is to be done. */
const FRAME = termSet(`need have must should got get gotta remind remember forget want ask please
  make sure still task todo to-do supposed plan to for by before until about soon later user`);
const FINISHING = termSet('finish complete manage');

/** Whether a later memory tells that the very thing that a task asks for has been done. */
export function tellsTaskIsDone(task: MemorySpan, later: MemorySpan): boolean {
  const [asked, told] = [readMemory(task), readMemory(later)];
  const { statement } = told;
  if (asked.said.classification.type !== 'task' || statement === null || later.quarantine)
    return false;
  if (!happened(statement) || told.negations > 0 || told.trust < asked.trust) return false;
  if (told.lastSaidAt < asked.lastSaidAt || told.self !== asked.self) return false;
  if (told.said.sources[0].messageId === asked.said.sources[0].messageId) return false;
  if (statement.party.kind !== 'speaker' && !statement.clause.passive) return false;
  const [verb, ...objects] = deedOf(asked);
  const done = termOf(statement.verb);
  // "Forgot to pay" and "tried to pay" have all the words of "pay".
  const isThatDeed = done === verb || FINISHING.has(done);
  return isThatDeed && objects.length > 0 && objects.every((term) => told.terms.includes(term));
}

function deedOf({ terms, words }: ReadMemory): string[] {
  const times = words
    .filter((word) => has(word, 'When') || isTimeKind(kindOf(word.lower)))
    .map(normalOf);
  return terms.filter((term) => !FRAME.has(term) && !times.includes(term));
}
