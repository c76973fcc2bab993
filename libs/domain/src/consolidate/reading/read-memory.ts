import type { AssertionContent, MemoryId } from '#contracts';
import { normaliseSubject } from '../../write/classify/index.js';
import { gistOf, type MemorySpan } from '../../write/memory/index.js';
import { UNNAMED_HUMAN } from '../../write/turn.js';
import { type Wording, wordingOf } from './wording.js';

/** A memory that the index found close to another. */
export interface Near {
  readonly memory: MemorySpan;
  /** The cosine of their vectors. */
  readonly similarity: number;
}

export interface ReadMemory extends Wording {
  readonly id: MemoryId;
  readonly span: MemorySpan;
  /** The saying that gives it its words. */
  readonly said: AssertionContent;
  readonly trust: number;
  readonly lastSaidAt: number;
  /** Whom "I" stands for in `words`. */
  readonly self: string;
}

const READ = new WeakMap<MemorySpan, ReadMemory>();

export function readMemory(span: MemorySpan): ReadMemory {
  const known = READ.get(span);
  if (known) return known;
  const { wording, latest } = gistOf(span);
  const { said, trust } = wording;
  const self = selfOf(said);
  const read = {
    ...wordingOf(said.content, self, said.said),
    id: span.id,
    span,
    said,
    trust,
    lastSaidAt: latest.said.at,
    self,
  };
  READ.set(span, read);
  return read;
}

function selfOf({ content, classification, speaker, origin }: AssertionContent): string {
  if (/\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur)\b/.test(content))
    return origin === 'assistant' ? origin : normaliseSubject(speaker ?? UNNAMED_HUMAN);
  if (/\b[Tt]he user\b|^User\b/.test(content)) return UNNAMED_HUMAN;
  if (speaker !== null && content.includes(speaker)) return normaliseSubject(speaker);
  return ownerOf(classification.subject);
}

/** `user` for `user's sister`. */
export function ownerOf(subject: string): string {
  return subject.replace(/'s .*/, '');
}

export function isCurrent({ validTo, quarantine }: MemorySpan): boolean {
  return validTo === null && !quarantine;
}

export function isDerived({ said }: ReadMemory): boolean {
  return said.origin === 'derived';
}

/** The current memories among `near`, each once, nearest first. */
export function othersNear(memory: MemorySpan, near: readonly Near[]): Near[] {
  const seen = new Set([memory.id]);
  return near
    .toSorted((a, b) => b.similarity - a.similarity || a.memory.id.localeCompare(b.memory.id))
    .filter(({ memory: other }) => isCurrent(other) && !seen.has(other.id) && seen.add(other.id));
}
