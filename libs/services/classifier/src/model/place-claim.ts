import { placeAffirmation } from './place-affirmation.js';
import { placeDenial } from './place-denial.js';
import { keepApart, type Placed, type Placing, situationOf } from './situation.js';
import { sameSubject } from './statement.js';

/** The model's filing, as far as the words and the offered memories bear it out. */
export function placeClaim(placing: Placing): Placed {
  const situation = situationOf(placing);
  const { filing, named, byRules, apart } = situation;
  if (filing.memory !== null && filing.relation !== 'new') {
    if (!named) return keepApart(situation, `named memory ${filing.memory}, which was not offered`);
    if (!sameSubject(named, byRules)) return keepApart(situation, "named another subject's memory");
    if (named.topicKey !== apart.topicKey) {
      return keepApart(situation, "named another topic's memory");
    }
  }
  const denies = filing.stance === 'denies' || filing.relation === 'ends';
  return denies ? placeDenial(situation) : placeAffirmation(situation);
}
