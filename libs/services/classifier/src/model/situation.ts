import type { Classification } from '#contracts';
import { normaliseTopicKey, normaliseValue, truncate } from '#domain';
import { reachesBound } from '#models';
import { type Filing, MAX_VALUE } from './classification.prompt.js';
import { type KnownMemory, sameTopic, type Statement } from './statement.js';

export type Claim = Pick<
  Classification,
  'topicKey' | 'value' | 'exclusive' | 'stance' | 'replaces' | 'corrects'
>;

export interface Placing {
  readonly statement: Statement;
  readonly filing: Filing;
  /** What the rules make of the same statement, as a second opinion. */
  readonly byRules: Classification;
  /** The memories that the model saw, in the order of their numbers. */
  readonly offered: readonly KnownMemory[];
  readonly known: readonly KnownMemory[];
}

export interface Placed {
  readonly claim: Claim;
  /** Where the model's word was not followed. It holds no text of the statement. */
  readonly anomaly?: string;
}

export interface Situation extends Placing {
  readonly content: string;
  /** The speaker's own words. */
  readonly quoted: string;
  /** The model's value, in normal form. */
  readonly value: string | null;
  readonly named: KnownMemory | undefined;
  readonly inTopic: readonly KnownMemory[];
  /** The statement filed so that it repeats only itself and displaces nothing. */
  readonly apart: Claim;
}

const MAX_QUOTED: number = 4_000;

export function situationOf(placing: Placing): Situation {
  const { statement, filing, byRules, offered, known } = placing;
  const { content, citations } = statement.candidate;
  const topicKey = normaliseTopicKey(filing.topicKey);
  const given = filing.value?.trim() ?? '';
  const wording = normaliseValue(truncate(content, MAX_QUOTED));
  return {
    ...placing,
    content,
    quoted: truncate(citations.map(({ quote }) => quote).join('\n'), MAX_QUOTED),
    value: given === '' ? null : reachesBound(given, MAX_VALUE) ? wording : normaliseValue(given),
    named: filing.relation === 'new' ? undefined : offered[(filing.memory ?? 0) - 1],
    inTopic: known.filter((memory) => sameTopic(memory, { subject: byRules.subject, topicKey })),
    apart: {
      topicKey,
      value: wording,
      exclusive: false,
      stance: 'affirms',
      replaces: null,
      corrects: false,
    },
  };
}

export function keepApart({ apart }: Situation, anomaly: string): Placed {
  return { claim: apart, anomaly };
}
