import type {
  AssertionContent,
  CitedMessage,
  Memory,
  MemoryStatus,
  Metadata,
  Origin,
  Source,
} from '#contracts';
import { groupBy } from '../../collections/group-by.js';
import { strengthOf } from '../../lifecycle/strength.js';
import { contentTermsOf } from '../../recall/query/query-terms.js';
import { truncate } from '../../text/clean-text.js';
import { formatInstant, formatMoment } from '../../time/moment.js';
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

export function gistOf({ assertions }: MemorySpan): Gist {
  const ordered = assertions.toSorted(
    (a, b) =>
      a.saidAt - b.saidAt ||
      a.position - b.position ||
      a.said.content.localeCompare(b.said.content, 'en'),
  );
  const trust = assertions.reduce((most, each) => Math.max(most, each.trust), 0);
  const trusted = ordered.filter((each) => each.trust === trust);
  const wording = fullestOf(trusted) ?? assertions[0];
  const sayings = ordered.map(({ said }) => said);
  const cited = new Map<string, CitedMessage>();
  const claims = sayings.map(({ sources }) => sources[0]);
  for (const source of [...claims, ...sayings.flatMap(({ sources }) => sources.slice(1))]) {
    if (!cited.has(source.messageId)) cited.set(source.messageId, source);
  }
  return {
    wording,
    latest: sayings.at(-1) ?? wording.said,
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

export function describeMemory(span: MemorySpan, now: number): Memory {
  const { wording, latest, sayings, importance, recordedAt, cited } = gistOf(span);
  const { content, classification, speaker, origin, said, timeAssumed, occurredAt } = wording.said;
  const { type, subject, topicKey } = classification;
  const { expiresAt } = latest;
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
    strength: strengthOf(type, latest.said.at, now),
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
    extractedBy: wording.said.extractedBy,
    classifiedBy: wording.said.classifiedBy,
    links: [],
    sources: cited.map(sourceOf),
  };
}

function statusOf({ quarantine, validTo }: MemorySpan, isExpired: boolean): MemoryStatus {
  if (quarantine) return 'quarantined';
  if (validTo !== null) return 'superseded';
  return isExpired ? 'expired' : 'active';
}

function sourceOf({ sessionName, callerId, messageId, quote }: CitedMessage): Source {
  return { sessionId: sessionName, messageId: callerId ?? messageId, quote };
}
