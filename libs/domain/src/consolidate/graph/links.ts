import type { MemoryId } from '#contracts';
import type { MemorySpan } from '../../write/memory/index.js';
import { haveOneSubject } from '../pairs/differences.js';
import { entityKeyOf } from '../reading/mentions.js';
import {
  isCurrent,
  isDerived,
  type Near,
  othersNear,
  readMemory,
  type ReadMemory,
} from '../reading/read-memory.js';
import { graphOf } from './relations.js';

/** `chain`: what one says something of, the other leads to. */
export const LINK_KINDS = ['chain', 'entity', 'theme'] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

export interface FoundLink {
  /** The neighbour. */
  readonly memoryId: MemoryId;
  readonly kind: LinkKind;
  /** What they share. It is personal text, and comes from both. */
  readonly via: string;
}

export const LINK_NEIGHBOURS: number = 5;
/** A shared noun relates two memories only if they are alike as a whole too. */
const THEME_SIMILARITY: number = 0.5;

/** The links of a memory to the nearest five of `near`, and to any other that forms a chain with it. */
export function findLinks(memory: MemorySpan, near: readonly Near[]): FoundLink[] {
  if (!isCurrent(memory)) return [];
  const own = readMemory(memory);
  return othersNear(memory, near)
    .flatMap(({ memory: other, similarity }, rank) => {
      const link = linkOf(own, readMemory(other), similarity);
      return link && (rank < LINK_NEIGHBOURS || link.kind === 'chain') ? [link] : [];
    })
    .sort((a, b) => LINK_KINDS.indexOf(a.kind) - LINK_KINDS.indexOf(b.kind))
    .slice(0, LINK_NEIGHBOURS);
}

function linkOf(a: ReadMemory, b: ReadMemory, similarity: number): FoundLink | null {
  // What is derived already cites its evidence.
  if (isDerived(a) || isDerived(b)) return null;
  const [ours, theirs] = [specificsOf(a, b), specificsOf(b, a)];
  const shared = ours.flatMap((one) => {
    const other = theirs.find(({ key }) => isOneName(key, one.key));
    return other ? [{ via: one.text, isChain: one.isSubject !== other.isSubject }] : [];
  });
  const entity = shared.find(({ isChain }) => isChain) ?? shared[0];
  if (entity) return { memoryId: b.id, kind: entity.isChain ? 'chain' : 'entity', via: entity.via };
  const themes = a.themes.filter(({ key }) => b.themes.some((other) => other.key === key));
  const isOnePersons = haveOneSubject(a, b) || a.self === b.self;
  const [theme] = themes;
  const isEnough = isOnePersons || new Set(themes.map(({ key }) => key)).size > 1;
  return theme && isEnough && similarity >= THEME_SIMILARITY
    ? { memoryId: b.id, kind: 'theme', via: theme.text }
    : null;
}

interface Specific {
  readonly key: string;
  readonly text: string;
  readonly isSubject: boolean;
}

/** Its names, and relatives such as "the user's sister". The speakers are in nearly every memory. */
function specificsOf(memory: ReadMemory, other: ReadMemory): Specific[] {
  const speakers = [memory, other].map(({ said }) => entityKeyOf(said.speaker ?? 'user'));
  const { entities, relations } = graphOf(memory.span);
  const { statement, names, self } = memory;
  const subject = statement === null ? undefined : entities[0];
  const isNamed = (key: string): boolean =>
    names.some((name) => name.key === key) || (key === entityKeyOf(self) && /^\p{Lu}/u.test(self));
  const own = entities
    .filter(({ key, kind }) => isNamed(key) || (key === subject?.key && kind !== 'thing'))
    .map(({ key, name }) => ({ key, text: name, isSubject: key === subject?.key }));
  const kin = relations
    .filter(({ relation }) => relation.startsWith('has_'))
    .map(({ subject: owner, relation }) => `${owner}'s ${relation.slice('has_'.length)}`)
    .map((text) => ({ key: entityKeyOf(text), text, isSubject: false }));
  return [...own, ...kin].filter(({ key }) => ![...speakers, 'user', 'assistant'].includes(key));
}

function isOneName(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return (
    a === b ||
    (!short.includes(' ') &&
      short.length > 2 &&
      long.startsWith(`${short} `) &&
      long.split(' ').length === 2)
  );
}
