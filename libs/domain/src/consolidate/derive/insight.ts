import { normaliseSubject, normaliseTopicKey, normaliseValue } from '../../write/classify/index.js';
import type { MemorySpan } from '../../write/memory/index.js';
import { readMemory } from '../reading/read-memory.js';
import { checkDerived } from './check-derived.js';
import { citationsOf, type Derived, derivedCandidate, subjectInText } from './derived.js';
import { mayBearReflection } from './reflection.js';

export const INSIGHT_PREFIX: string = 'insight.';

/** What a model makes of several memories. */
export interface Insight {
  readonly content: string;
  readonly subject: string;
  /** A word or two. A later insight on the same theme takes the place of this one. */
  readonly theme: string;
}

export function mayBeReflectedOn(memory: MemorySpan): boolean {
  return mayBearReflection(readMemory(memory));
}

/** The reflection, if its evidence bears it out and it is more than one of them said again. */
export function reflectionOf(insight: Insight, memories: readonly MemorySpan[]): Derived | null {
  const evidence = memories.map(readMemory);
  const content = insight.content.trim();
  const value = normaliseValue(content);
  if (value === '' || evidence.some(({ said }) => normaliseValue(said.content) === value))
    return null;
  const subject = normaliseSubject(insight.subject);
  const theme = insight.theme.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
  const entities = evidence.flatMap(({ said }) => said.classification.entities);
  const candidate = derivedCandidate(
    content,
    {
      type: 'fact',
      subject,
      topicKey: normaliseTopicKey(INSIGHT_PREFIX + theme),
      value,
      entities: [...new Set(entities)].filter((name) => content.includes(name)),
      questions: [`What is known of ${subjectInText(subject)} and ${theme}?`],
      importance: 0.6,
    },
    citationsOf(evidence),
  );
  const isSound = theme !== '' && checkDerived(candidate, memories).outcome === 'pass';
  return isSound ? { kind: 'reflection', candidate, evidence: evidence.map(({ id }) => id) } : null;
}
