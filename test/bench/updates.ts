/**
 * How many updates the rules link, and how many coexisting facts they retire, by each route.
 *
 *   npx tsx test/bench/updates.ts
 */
import { PAIR_SETS } from './quality/pairs/index.js';
import { ROUTES, scoreOf } from './quality/score-pairs.js';

for (const [name, pairs] of PAIR_SETS) {
  const failures = new Set<string>();
  for (const route of ROUTES) {
    const { updates, missed, retired } = scoreOf(pairs, route);
    console.log(
      `${name}, ${route}: ${updates - missed.length} of ${updates} linked, ${retired.length} of ${pairs.coexisting.length} retired`,
    );
    for (const [first, second] of missed) failures.add(`  missed: ${first} | ${second}`);
    for (const [first, second] of retired) failures.add(`  retired: ${first} | ${second}`);
  }
  for (const failure of failures) console.log(failure);
}
