import { truncate } from '#domain';
import * as cues from './cues.js';
import { addsParticulars, mentions } from './particulars.js';
import type { Situation } from './situation.js';
import type { KnownMemory } from './statement.js';

/** Under a single-valued topic, more detail about the same value is no difference. */
export function differ(memory: KnownMemory, { content, filing }: Situation): boolean {
  const adds = addsParticulars(content, memory.content, memory.subject);
  const lacks = addsParticulars(memory.content, content, memory.subject);
  return adds && (lacks || (!memory.exclusive && filing.stance === 'affirms'));
}

/** The speaker states an ending, and it is of this value. The content may spell out their "it". */
export function isEnded(value: string, { content, quoted, byRules }: Situation): boolean {
  if (byRules.replaces === value) return true;
  if (byRules.stance === 'denies' && byRules.value === value) return true;
  if (!cues.saysAnEnding(quoted)) return false;
  return cues.endingClauses(`${quoted}\n${content}`).some((clause) => mentions(clause, value));
}

export function corrects({ filing, byRules, quoted, statement }: Situation): boolean {
  const opening = truncate(statement.turn.text, 200);
  const admitted = byRules.corrects || cues.admitsAMistake(`${opening}\n${quoted}`);
  return filing.relation === 'corrects' && admitted;
}

/** False for a memory that is itself a denial, and so says nothing of how many values can hold. */
export function isHeld({ content, value, exclusive }: KnownMemory): boolean {
  if (value === null) return false;
  return exclusive || !cues.endingClauses(content).some((clause) => deniesIn(clause, value));
}

function deniesIn(clause: string, value: string): boolean {
  return mentions(clause, value) && !cues.saysASubstitution(clause);
}
