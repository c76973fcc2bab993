import type {
  AssertionContent,
  CitedMessage,
  HalfLives,
  Memory,
  MemoryStatus,
  Metadata,
  Origin,
  Source,
} from '#contracts';
import { groupBy } from '../../collections/group-by.js';
import { strengthOf, USUAL_HALF_LIVES } from '../../lifecycle/strength.js';
import { contentTermsOf } from '../../recall/query/query-terms.js';
import { truncate } from '../../text/clean-text.js';
import { spanOf } from '../../time/calendar.js';
import { DAY_MS, formatInstant, formatMoment } from '../../time/moment.js';
import { reasonFor } from '../../trust/reason.js';
import { UNNAMED_HUMAN } from '../turn.js';
import type { MemorySpan, RecordedAssertion } from './recorded-assertion.js';

/** How far one statement from each origin is doubted. Every further message halves the doubt. */
const DOUBT: Record<Origin, number> = {
  remembered: 0.05,
  human: 0.1,
  imported: 0.2,
  assistant: 0.3,
  derived: 0.3,
  tool: 0.4,
};

const MEASURED_LENGTH: number = 2000;

/** Being served is worth what having been said this many of its type's usual half-lives before is. */
const SERVED_HALF_LIVES: number = 2;

/** What a memory's assertions come to together. */
export interface Gist {
  /** What gives the memory its words: of the most trusted, the fullest, and of equals the first. */
  readonly wording: RecordedAssertion;
  readonly latest: AssertionContent;
  /** Every time it was said, in order. */
  readonly sayings: readonly AssertionContent[];
  readonly importance: number;
  readonly recordedAt: number;
  /** Each cited message once: those that make the claim, then those that they lean on. */
  readonly cited: readonly CitedMessage[];
}

export function gistOf({ assertions, absorbed = [] }: MemorySpan): Gist {
  const lent = new Set(absorbed);
  const all = [...assertions, ...absorbed].sort(
    (a, b) =>
      a.saidAt - b.saidAt ||
      a.position - b.position ||
      a.said.content.localeCompare(b.said.content, 'en'),
  );
  const ordered = all.filter((each) => !lent.has(each));
  const trust = assertions.reduce((most, each) => Math.max(most, each.trust), 0);
  const trusted = ordered.filter((each) => each.trust === trust);
  const wording = fullestOf(trusted) ?? assertions[0];
  const sayings = all.map(({ said }) => said);
  const cited = new Map<string, CitedMessage>();
  const claims = sayings.map(({ sources }) => sources[0]);
  for (const source of [...claims, ...sayings.flatMap(({ sources }) => sources.slice(1))]) {
    if (!cited.has(source.messageId)) cited.set(source.messageId, source);
  }
  return {
    wording,
    latest: (ordered.at(-1) ?? wording).said,
    sayings,
    importance: sayings.reduce(
      (most, { classification }) => Math.max(most, classification.importance),
      0,
    ),
    recordedAt: assertions.reduce((first, { recordedAt }) => Math.min(first, recordedAt), Infinity),
    cited: [...cited.values()],
  };
}

/** A repeat may add a detail ("a Civic with a broken heater"), which the first wording would hide. */
function fullestOf(ordered: readonly RecordedAssertion[]): RecordedAssertion | undefined {
  const wordings = [...groupBy(ordered, ({ said }) => said.content).values()].map(
    ([first]) => first,
  );
  if (wordings.length === 1) return wordings[0];
  const measured = wordings.map((assertion) => {
    const { content, speaker } = assertion.said;
    const terms = new Set(
      contentTermsOf(truncate(content, MEASURED_LENGTH)).map(({ term }) => term),
    );
    // "I", "the user" and the speaker's name say the same.
    for (const { term } of contentTermsOf(`${UNNAMED_HUMAN} ${speaker ?? ''}`)) terms.delete(term);
    return { assertion, size: terms.size };
  });
  return measured.sort((a, b) => b.size - a.size)[0]?.assertion;
}

/** The time from which its strength falls. An event that is yet to come keeps its strength until then. */
export function renewedAtOf({ standing }: MemorySpan, { wording, sayings, latest }: Gist): number {
  const {
    occurredAt,
    said,
    classification: { type },
  } = wording.said;
  const servedAt = standing?.servedAt ?? -Infinity;
  return Math.max(
    (sayings.at(-1) ?? latest).said.at,
    type === 'event' && occurredAt !== null
      ? spanOf(occurredAt, said.offsetMinutes).from
      : -Infinity,
    standing?.usedAt ?? -Infinity,
    servedAt - SERVED_HALF_LIVES * USUAL_HALF_LIVES[type] * DAY_MS,
  );
}

export function expiresAtOf(span: MemorySpan, gist?: Gist): number | null {
  return span.standing ? span.standing.expiresAt : (gist ?? gistOf(span)).latest.expiresAt;
}

export function describeMemory(span: MemorySpan, now: number, halfLives?: HalfLives): Memory {
  const gist = gistOf(span);
  const { wording, sayings, importance, recordedAt, cited } = gist;
  const { content, classification, speaker, origin, said, timeAssumed, occurredAt } = wording.said;
  const { type, subject, topicKey } = classification;
  const expiresAt = expiresAtOf(span, gist);
  const { links = [] } = span;
  const usedAt = span.standing?.usedAt ?? null;
  const messages = new Set(sayings.map(({ sources }) => sources[0].messageId)).size;
  const isExpired = expiresAt !== null && expiresAt <= now;
  return {
    id: span.id,
    type,
    content,
    subject,
    speaker,
    topicKey,
    importance,
    confidence: Math.round((1 - DOUBT[origin] / 2 ** (messages - 1)) * 1000) / 1000,
    strength: strengthOf(type, renewedAtOf(span, gist), now, halfLives),
    origin,
    pinned: sayings.some(({ pinned }) => pinned),
    metadata: sayings.reduce<Metadata>((merged, { metadata }) => ({ ...merged, ...metadata }), {}),
    status: statusOf(span, isExpired),
    quarantineReason: span.quarantine ? reasonFor(span.quarantine) : null,
    conflictsWith: [...(span.conflictsWith ?? [])],
    supersededBy: span.supersededBy,
    supersededReason: span.reason,
    saidAt: formatMoment(said),
    timeAssumed,
    validFrom: formatInstant(span.validFrom),
    validTo: span.validTo === null ? null : formatInstant(span.validTo),
    occurredAt,
    recordedAt: formatInstant(recordedAt),
    expiresAt: expiresAt === null ? null : formatInstant(expiresAt),
    usedAt: usedAt === null ? null : formatInstant(usedAt),
    derivedFrom: [
      ...new Set(
        sayings.flatMap(
          ({ derivation }) => derivation?.restsOn.map(({ memoryId }) => memoryId) ?? [],
        ),
      ),
    ],
    extractedBy: wording.said.extractedBy,
    classifiedBy: wording.said.classifiedBy,
    links: links.map(({ memoryId, kind, via }) => ({ memoryId, kind, via })),
    context: [...new Set(links.map(({ context }) => context))].filter((text) => text !== ''),
    sources: cited.map(sourceOf),
  };
}

function statusOf({ quarantine, validTo, standing }: MemorySpan, isExpired: boolean): MemoryStatus {
  if (quarantine) return 'quarantined';
  if (standing?.shelf === 'forgotten') return 'forgotten';
  if (validTo !== null) return 'superseded';
  if (isExpired || standing?.shelf === 'unfounded') return 'expired';
  return standing?.shelf ?? 'active';
}

export function sourceOf({ sessionName, callerId, messageId, quote }: CitedMessage): Source {
  return { sessionId: sessionName, messageId: callerId ?? messageId, quote };
}
