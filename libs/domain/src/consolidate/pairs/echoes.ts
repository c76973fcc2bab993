import { wordsOf } from '../../recall/terms/tokenize.js';
import { ATTRIBUTES } from '../../write/classify/lexicon/attributes.js';
import { TOOL_KINDS } from '../../write/classify/lexicon/kinds.js';
import { PREPOSITIONS } from '../../write/grammar/function-words.js';
import { wordSet } from '../../write/grammar/word-set.js';
import { has, isIn, type Words } from '../../write/grammar/words.js';
import { kindOf } from '../../write/verify/lexicon/kinds.js';
import { termOf, termSet } from '../reading/lexicon.js';
import type { ReadMemory } from '../reading/read-memory.js';
import { normalOf, termsIn } from '../reading/wording.js';
import { type Clash, hasCallersKey, haveOneSubject, isDenial, timeOf } from './differences.js';
import { slotOf } from './slots.js';

/** One does these with a provider, a tool or a possession for as long as one has it. */
const USING = wordSet('be have use run go train shop bank drive ride code work subscribe write');
const MEASURES = termSet('time date price length');
/** They say no more than that one is with it. */
const BELONGING = termSet(`member membership customer client patient subscriber subscription user
  account current job regular to for with`);

/**
 * "I'm a member at Ironworks" is left standing when "my gym is Ironworks" gives way to another gym.
 * `replaced` are the values that `newer` is known to have taken the place of.
 */
export function echo(
  newer: ReadMemory,
  older: ReadMemory,
  replaced: readonly string[],
): Clash | null {
  const { statement } = older;
  const { topicKey, exclusive, value: now } = newer.said.classification;
  if (statement === null || !haveOneSubject(newer, older) || older.said.chain === newer.said.chain)
    return null;
  if (timeOf(older) !== 'holds' || isDenial(older) || !USING.has(statement.verb)) return null;
  if (now !== null && placeOf(now, older.words) !== null) return null;
  const { core, party } = statement;
  const rivals = older.names
    .map(({ key }) => key)
    .filter((key) => exclusive && TOOL_KINDS.get(key) === topicKey);
  const [place] = [...replaced, ...rivals].flatMap((value) => placeOf(value, core) ?? []);
  if (place === undefined) return null;
  const [before, after] = [core.slice(0, place.from), core.slice(place.to)];
  const named = core.slice(place.from, place.to);
  // One may go on working in the town that one has left, and with the manager whom one has lost.
  const isThing = /^(?:at|in|on|an?)$/.test(before.at(-1)?.lower ?? '');
  if (named.some((word) => has(word, 'Person')) && !isThing) return null;
  if (/^(?:residence|address)$/.test(topicKey)) {
    const dwells = [...before.map(({ lower }) => lower), ...party.nouns].some(
      (noun) => kindOf(noun) === 'dwelling',
    );
    return dwells ? { reason: 'changed', isCertain: false } : null;
  }
  if (after[0] !== undefined && !isIn(after[0], PREPOSITIONS) && !has(after[0], 'Sign'))
    return null;
  const isOfTopic = (term: string): boolean => BELONGING.has(term) || newer.terms.includes(term);
  const rest = termsIn([...statement.clause.subject, ...before, ...after]);
  const isTotal = before.some(({ lower }) => lower === 'all');
  const saysNoMore = rest.every((term) => isOfTopic(term) || older.self.toLowerCase() === term);
  if (!saysNoMore && (party.kind === 'thing' || /^(?:be|have)$/.test(statement.verb))) return null;
  const isCertain = (saysNoMore || isTotal) && !statement.additional && !hasCallersKey(older);
  return { reason: 'changed', isCertain };
}

/** "We have $50,000 to spend on Nimbus", once the Nimbus budget has changed from that very figure. */
export function figureEcho(
  newer: ReadMemory,
  older: ReadMemory,
  replaced: readonly string[],
): Clash | null {
  const [figure, ...more] = older.figures;
  const claim = newer.said.classification;
  if (figure === undefined || more.length > 0 || older.said.chain === newer.said.chain) return null;
  if (timeOf(older) !== 'holds' || isDenial(older) || newer.figures.includes(figure)) return null;
  if (!claim.exclusive || !replaced.some((value) => value.split(' ')[0] === figure)) return null;
  const slot = slotOf(claim).split(' ');
  const holders = newer.names.map(({ key }) => termOf(key)).filter((name) => slot.includes(name));
  const anchors = holders.length > 0 ? holders : slot.filter((term) => !MEASURES.has(term));
  const said = older.terms.map(termOf);
  const isOfIt =
    anchors.length > 0 &&
    anchors.every((term) => said.includes(term) || older.terms.includes(term));
  // With a thing or a name of its own, the figure may be that one's.
  const own = [...older.themes.map(({ key }) => key), ...older.names.map(({ key }) => termOf(key))];
  const isOnesOwn = holders.length > 0 || haveOneSubject(newer, older);
  const attributes = older.words.filter((word) => isIn(word, ATTRIBUTES)).map(normalOf);
  if (!isOfIt || !isOnesOwn || ![...own, ...attributes].every((term) => slot.includes(term)))
    return null;
  return { reason: 'changed', isCertain: !hasCallersKey(older) };
}

/** Where a value stands as a name among some words. */
function placeOf(value: string, words: Words): { from: number; to: number } | null {
  const wanted = wordsOf(value).join(' ');
  for (const [from, word] of words.entries()) {
    if (!has(word, 'Name', 'Code') || has(words[from - 1], 'Name')) continue;
    for (let to = from + 1; to <= Math.min(words.length, from + 4); to++) {
      const text = words.slice(from, to).map(({ lower }) => lower);
      if (wordsOf(text.join(' ')).join(' ') === wanted) return { from, to };
    }
  }
  return null;
}

/** The old value that its own words name: "from X to Y", "instead of X". */
export function namedAsOld({ said, statement }: ReadMemory): string[] {
  const { replaces, type } = said.classification;
  if (replaces !== null) return [replaces];
  const isChange = /^(?:switch|change|migrate|move|transfer|upgrade)$/.test(statement?.verb ?? '');
  const from = statement?.core.findIndex(({ lower }) => lower === 'from') ?? -1;
  const to = statement?.core.findIndex(({ lower }, i) => i > from && lower === 'to') ?? -1;
  if (!statement || !isChange || type !== 'fact' || from < 0 || to < 0) return [];
  // To move one's savings is not to leave the bank.
  if (!termsIn(statement.core.slice(0, from)).every((term) => BELONGING.has(term))) return [];
  const old = statement.core
    .slice(from + 1, to)
    .filter((word) => has(word, 'Name', 'Code', 'Number'));
  return old.length > 0 ? [old.map(({ lower }) => lower).join(' ')] : [];
}
