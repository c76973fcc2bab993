import { LRUCache } from 'lru-cache';
import { mayBeVerb } from '../../grammar/inflect.js';
import { wordGroups } from '../../grammar/word-set.js';
import { stemOf } from './word-classes.js';

/** Derivations that change the root. */
const IRREGULAR = wordGroups({
  strong: 'strength strengthen',
  believe: 'belief beliefs',
  proud: 'pride',
  grow: 'growth',
  choose: 'choice choices',
  succeed: 'success successes',
  lose: 'loss losses',
  decide: 'decision decisions',
  advise: 'advice',
  relieve: 'relief',
  warm: 'warmth',
  deep: 'depth',
  long: 'length',
  high: 'height',
  free: 'freedom',
  wise: 'wisdom',
  know: 'knowledge',
  laugh: 'laughter',
  sell: 'sale sales',
  marry: 'marriage',
  die: 'death',
  solve: 'solution solutions',
  describe: 'description',
  remember: 'memory memories',
  anxious: 'anxiety',
  angry: 'anger',
  curious: 'curiosity',
  able: 'ability abilities',
});

const SUFFIX =
  /(?:(?:li)?ness|ment|ful(?:ly)?|ship|hood|ity|ly|al|(?<=ic)ian|(?<=er)y|(?<=([^aeiou]))\1y)s?$/;
const SHORTEST_ROOT = 4;

function workOutRoot(word: string): string {
  // A hiker is one who goes hiking.
  const agent = word.replace(/(?<=....)(?:er|or)s?$|(?<=...e)rs?$/, 'ing').replace(/eing$/, 'ing');
  if (agent !== word && mayBeVerb(stemOf(agent))) return stemOf(agent);
  const bare = word.replace(SUFFIX, '').replace(/i$/, 'y');
  return stemOf(IRREGULAR.get(word) ?? (bare.length >= SHORTEST_ROOT ? bare : word));
}

const ROOTS = new LRUCache<string, string>({ max: 10_000, memoMethod: workOutRoot });

/** What "move" and "movement" share, or "strong" and "strength", though their stems differ. */
export function rootOf(word: string): string {
  return word.length > 30 ? word : ROOTS.memo(word);
}
