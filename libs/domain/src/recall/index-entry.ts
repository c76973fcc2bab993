import { calendarDateOf, spanOf } from '../time/calendar.js';
import { type MemoryDocument, type Scope, type SearchDocument, SHELF_TAG } from './documents.js';
import type { Features, Occurrence } from './hits.js';
import { cuesOf } from './terms/cues.js';
import { entityTermsOf } from './terms/entities.js';
import { fingerprintOf } from './terms/fingerprint.js';
import { dateMarkers, exactMarker, linkMarker, topicMarker } from './terms/markers.js';
import { tokenize } from './terms/tokenize.js';

/** Raise it when a document would get other terms or features: a search server's index is then rebuilt. */
export const ANALYSIS_VERSION: number = 2;

const MAX_PASSAGES = 24;
const PASSAGE_TERMS = 40;
const MAX_COUNT = 127;

/** What a scope is checked against. A message is valid from when it was said, and for ever. */
export interface Bounds {
  readonly tags: readonly string[];
  /** The span in which an event occurred, and else the instant at which a thing was said. */
  readonly from: number;
  readonly to: number;
  readonly validFrom: number;
  readonly validTo: number | null;
  readonly expiresAt: number | null;
  readonly recordedAt: number;
}

/** A document as every index stores it, so that all of them analyse and filter alike. */
export interface IndexEntry {
  readonly features: Features;
  readonly bounds: Bounds;
  readonly terms: ReadonlyMap<string, Occurrence>;
}

export function indexEntryOf(document: SearchDocument): IndexEntry {
  const words = tokenize(document.text);
  const features = featuresOf(document, words.length);
  const terms = occurrencesOf(words);
  const labels = document.kind === 'memory' ? labelsOf(document, features.fingerprint) : [];
  for (const term of [...labels, ...dateMarkers(calendarDateOf(document.said))]) {
    if (!terms.has(term)) terms.set(term, { count: 1, passages: 1 });
  }
  return { features, bounds: boundsOf(document), terms };
}

export function isInScope(bounds: Bounds, scope: Scope): boolean {
  if (scope.from !== null && bounds.to < scope.from) return false;
  if (scope.to !== null && bounds.from > scope.to) return false;
  if (scope.knownAt !== null && bounds.recordedAt > scope.knownAt) return false;
  return (
    holds(bounds, scope) &&
    scope.tags.every((group) => group.some((tag) => bounds.tags.includes(tag)))
  );
}

function holds(
  { tags, validFrom, validTo, expiresAt }: Bounds,
  { asOf, knownAt, now, archive }: Scope,
): boolean {
  // A shelf's tag comes first, since this runs for every document that a channel meets.
  const [shelf] = tags;
  if (shelf === SHELF_TAG.hidden || (shelf === SHELF_TAG.archived && !archive)) return false;
  const outlastsExpiry = shelf === SHELF_TAG.expired && archive && asOf === null;
  if (!outlastsExpiry && expiresAt !== null && expiresAt <= (asOf ?? knownAt ?? now)) return false;
  if (asOf !== null && validFrom > asOf) return false;
  return knownAt !== null || validTo === null || (asOf !== null && asOf < validTo);
}

function occurrencesOf(words: readonly string[]): Map<string, Occurrence> {
  const passageLength = Math.max(PASSAGE_TERMS, Math.ceil(words.length / MAX_PASSAGES));
  const terms = new Map<string, { count: number; passages: number }>();
  words.forEach((word, index) => {
    const passage = 1 << Math.floor(index / passageLength);
    const seen = terms.get(word);
    if (!seen) terms.set(word, { count: 1, passages: passage });
    else {
      seen.count = Math.min(MAX_COUNT, seen.count + 1);
      seen.passages |= passage;
    }
  });
  return terms;
}

/** What a memory is found by besides its words. None of it adds to its length. */
function labelsOf(memory: MemoryDocument, fingerprint: number): string[] {
  const { topicKey, entities, keywords, questions, occurredAt } = memory;
  return [
    ...tokenize([topicKey, ...entities, ...keywords, ...questions].join('\n')),
    ...(occurredAt === null ? [] : dateMarkers(occurredAt)),
    topicMarker(topicKey),
    exactMarker(fingerprint),
    ...linksOf(memory),
  ];
}

/** Memories of one theme are near in meaning, so the vector channel lists both without a link. */
function linksOf({ id, links = [] }: MemoryDocument): string[] {
  return links
    .filter(({ kind }) => kind !== 'theme')
    .map(({ memoryId }) => linkMarker(id, memoryId));
}

function featuresOf(document: SearchDocument, length: number): Features {
  const { said, text } = document;
  const entities =
    document.kind === 'memory'
      ? [...entityTermsOf(text, document.entities), ...linksOf(document)]
      : entityTermsOf(text, []);
  const shared = { said, length, fingerprint: fingerprintOf(text), cues: cuesOf(text), entities };
  if (document.kind === 'message') {
    const { kind, id, origin, place, speaker, outdatedAt } = document;
    return { kind, id, origin, place, speaker, outdatedAt, ...shared };
  }
  const { kind, id, origin, type, subject, importance, occurredAt, sources, usedAt } = document;
  const features = { kind, id, origin, type, subject, importance, occurredAt, sources, ...shared };
  return usedAt === undefined ? features : { ...features, usedAt };
}

function boundsOf(document: SearchDocument): Bounds {
  const { tags, recordedAt, said } = document;
  const instant = { from: said.at, to: said.at };
  if (document.kind === 'message') {
    return { tags, recordedAt, ...instant, validFrom: said.at, validTo: null, expiresAt: null };
  }
  const { type, occurredAt, validFrom, validTo, expiresAt } = document;
  const { from, to } =
    type === 'event' && occurredAt !== null ? spanOf(occurredAt, said.offsetMinutes) : instant;
  return { tags, recordedAt, from, to, validFrom, validTo, expiresAt };
}
