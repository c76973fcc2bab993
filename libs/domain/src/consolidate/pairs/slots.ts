import type { Classification } from '#contracts';
import { TOOL_KINDS } from '../../write/classify/lexicon/kinds.js';
import { classifyStatement } from '../../write/classify/index.js';
import { ownNewsIn } from '../../write/extract/own-news.js';
import { capture } from '../../write/grammar/pattern.js';
import { isFirstPerson } from '../../write/grammar/voice.js';
import { textOf } from '../../write/grammar/words.js';
import { termOf, termSet } from '../reading/lexicon.js';
import type { ReadMemory } from '../reading/read-memory.js';
import { ruleReadingOf } from './differences.js';

/** Parts of a key that come from the wording, and not from what it is about. */
const GRAMMAR = termSet('count has have use habit be identity user');
const WHERE_IT_RUNS = termSet('platform location use');
const SHARED: RegExp = /^(?:user|team)$/;

/**
 * What a claim is about, whoever it was filed under: "Atlas is due on…" is Atlas's `deadline`, and
 * "the Atlas deadline is…" the user's `atlas.deadline`.
 */
export function slotOf({ subject, topicKey, value }: Classification): string {
  const holder = SHARED.test(subject) ? [] : subject.toLowerCase().split(/'s | /);
  const tool = TOOL_KINDS.get(value ?? '');
  // "My dentist is called Novak" says who the dentist is, and "the car I drive" is my car.
  const isWho = topicKey === 'name' && subject.includes("'s ");
  const key = isWho ? [] : topicKey.replace(/_user_(?:drive|use|own|ride)$/, '').split(/[._]/);
  const parts = [...holder, ...key]
    .map(termOf)
    .map((part) => (tool !== undefined && WHERE_IT_RUNS.has(part) ? termOf(tool) : part))
    .filter((part) => !GRAMMAR.has(part));
  return [...new Set(parts)].sort().join(' ');
}

/** Whether two claims that were filed apart give one attribute of one thing. */
export function shareASlot(a: Classification, b: Classification): boolean {
  const isKeyed = ({ type, topicKey }: Classification): boolean =>
    type !== 'event' && type !== 'task' && !/^(?:habit|has)\.|\.habit\./.test(topicKey);
  if (!isKeyed(a) || !isKeyed(b) || a.type !== b.type) return false;
  const isOneHolder = a.subject === b.subject || SHARED.test(a.subject) !== SHARED.test(b.subject);
  return isOneHolder && slotOf(a) !== '' && slotOf(a) === slotOf(b);
}

const HEARD = new WeakMap<ReadMemory, Classification>();

/**
 * What it claims: of "I heard that Ann has moved", the move. That is hearsay, where what Ann told of
 * herself is not.
 */
export function claimIn(memory: ReadMemory): { claim: Classification; isHearsay: boolean } {
  const { statement, said } = memory;
  const learns =
    statement &&
    /^(?:hear|learn|find|discover)$/.test(statement.verb) &&
    statement.party.kind === 'speaker';
  const [heard] = learns && !statement.negated ? capture(statement.rest, 'out? that *') : [];
  const own = ownNewsIn(memory.words);
  const news = own ? [...own.teller, ...own.news] : heard;
  if (news === undefined) return { claim: ruleReadingOf(memory), isHearsay: false };
  // After "they" the verb agrees with no name, but it does with "I".
  const asSelf =
    own !== null &&
    memory.words.at(-own.news.length - 1)?.lower === 'they' &&
    !own.news.some(isFirstPerson);
  const text = asSelf ? `I ${textOf(own.news).replace(/^are\b/, 'am')}` : textOf(news);
  const speaker = asSelf ? textOf(own.teller) : said.speaker;
  const turn = { id: said.sources[0].messageId, origin: 'human', text, said: said.said } as const;
  const claim = HEARD.get(memory) ?? classifyStatement(text, { ...turn, speaker });
  HEARD.set(memory, claim);
  return { claim, isHearsay: own === null };
}
