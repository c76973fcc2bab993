import { resolveDates } from '#domain';
import { corrects, differ, isEnded, isHeld } from './corroborate.js';
import * as cues from './cues.js';
import { addsParticulars } from './particulars.js';
import { keepApart, type Placed, type Situation } from './situation.js';

export function placeDenial(situation: Situation): Placed {
  const { quoted, named, inTopic, apart, byRules, filing } = situation;
  if (!cues.saysAnEnding(quoted) && byRules.stance !== 'denies') {
    return keepApart(situation, 'found an ending that the words do not state');
  }
  const content = withoutDates(situation);
  const denial = { ...apart, stance: 'denies', corrects: corrects(situation) } as const;
  const value = [named?.value, situation.value].find((each) => each && isEnded(each, situation));
  if (value) {
    const twin = inTopic.find((memory) => memory.value === value);
    if (!twin || !differ(twin, { ...situation, content })) return { claim: { ...denial, value } };
  }
  // "I quit my job" ends whichever job it was; "I do not live in Basel" does not end Turin.
  const endsAny =
    situation.value === null &&
    (byRules.value === null ||
      (filing.singleValued && inTopic.filter(isHeld).every((each) => each.exclusive))) &&
    !inTopic.some((memory) => addsParticulars(content, memory.content, memory.subject));
  if (endsAny) return { claim: { ...denial, value: null } };
  return named
    ? keepApart(situation, 'ended a value that the words do not name')
    : { claim: apart };
}

/** When something ended says nothing of which thing it was. */
function withoutDates({ content, statement }: Situation): string {
  const dates = resolveDates(content, statement.turn.said);
  return dates.reduce((rest, { text }) => rest.replace(text, ''), content);
}
