/**
 * How many updates the rules link, and how many coexisting facts they retire, by each route;
 * and how many plain statements they keep.
 *
 *   npx tsx test/bench/updates.ts
 */
import { PAIR_SETS } from './quality/pairs/index.js';
import { ROUTES, scoreOf, yieldsAMemory } from './quality/score-pairs.js';
import { STATEMENTS } from './quality/statements.fixtures.js';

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

const lost = STATEMENTS.filter((text) => !yieldsAMemory(text));
console.log(`statements: ${STATEMENTS.length - lost.length} of ${STATEMENTS.length} kept`);
for (const text of lost) console.log(`  lost: ${text}`);
