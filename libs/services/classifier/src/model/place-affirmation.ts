import { normaliseValue } from '#domain';
import { corrects, differ, isEnded, isHeld } from './corroborate.js';
import * as cues from './cues.js';
import { mentions, termsOf } from './particulars.js';
import { keepApart, type Placed, type Situation } from './situation.js';
import type { KnownMemory } from './statement.js';

export function placeAffirmation(situation: Situation): Placed {
  const { content, filing, named, inTopic, apart } = situation;
  const repeated = filing.relation === 'repeats' ? named : undefined;
  if (repeated && cues.isNegated(repeated.content) !== cues.isNegated(content)) {
    return keepApart(situation, 'took a statement and its negation for the same');
  }
  const value = repeated?.value ?? withPolarity(situation);
  const twin = inTopic.find((memory) => memory.value === value);
  if (twin && differ(twin, situation)) {
    return repeated
      ? keepApart(situation, 'took different details for a repeat')
      : { claim: apart };
  }

  const exclusive = repeated?.exclusive ?? leavesNoRoom(value, situation);
  const replaces = exclusive ? null : replacedValue(value, situation);
  const claim = { ...apart, value, exclusive, replaces, corrects: corrects(situation) };
  const unmet = named && !repeated && !exclusive && replaces === null;
  return unmet ? { claim, anomaly: 'replaced a memory that can hold beside it' } : { claim };
}

/** "Does not smoke" must not be filed under the value that "smokes" has. */
function withPolarity({ content, value, apart }: Situation): string | null {
  if (value === null) return apart.value;
  const negated = cues.endingClauses(content).some((c) => cues.isNegated(c) && mentions(c, value));
  return negated && !cues.isNegated(value) ? `not ${value}` : value;
}

function leavesNoRoom(value: string | null, situation: Situation): boolean {
  const { content, filing, byRules, named, inTopic } = situation;
  if (!filing.singleValued) return false;
  if (byRules.exclusive && byRules.topicKey === situation.apart.topicKey) return true;
  if (isAddition(situation)) return false;
  // A topic that has held many does not turn single on one reply, and a careless key that
  // gathers unrelated statements must not let one retire the others.
  const terms = termsOf(content.replaceAll(byRules.subject, ''));
  const related = (memory: KnownMemory): boolean =>
    memory === named ||
    memory.value === value ||
    [...termsOf(memory.content)].some((term) => terms.has(term));
  return inTopic.filter(isHeld).every((memory) => memory.exclusive && related(memory));
}

function isAddition({ content, quoted }: Situation): boolean {
  return cues.saysAnAddition(content) && cues.saysAnAddition(quoted);
}

function replacedValue(value: string | null, situation: Situation): string | null {
  const { filing, named, quoted } = situation;
  const former = filing.formerValue ? normaliseValue(filing.formerValue) : null;
  const ended = [named?.value, former].find(
    (old) => old && old !== value && isEnded(old, situation),
  );
  if (ended) return ended;
  if (!named || named.value === value) return null;
  const bothSingle = named.exclusive && filing.singleValued && !isAddition(situation);
  return bothSingle || cues.replacesWhateverHeld(quoted) ? named.value : null;
}
