import type { Ingestion, Memory, Recall, Result } from '#contracts';
import { revealed } from '#wire';
import { counted, dim, harmless, indented } from './text.js';

const dayOf = (time: string): string => time.slice(0, 10);
const details = (...parts: (string | false | null)[]): string =>
  dim(harmless(parts.filter(Boolean).join(' · ')));

export function describeMemory(memory: Memory): string {
  const { id, type, topicKey, status, supersededReason, occurredAt, validFrom, validTo } = memory;
  const held =
    validTo === null ? `since ${dayOf(validFrom)}` : `${dayOf(validFrom)} to ${dayOf(validTo)}`;
  const neverHeld = supersededReason === 'corrected' || supersededReason === 'outranked';
  const since = status === 'quarantined' ? `said ${dayOf(memory.saidAt)}` : held;
  const when = neverHeld ? 'never held' : (occurredAt ?? since);
  const state =
    status !== 'active' && (supersededReason ? `${status} (${supersededReason})` : status);
  const { quarantineReason, conflictsWith } = memory;
  const rival = supersededReason === 'outranked' ? 'the more trusted ' : '';
  return [
    `- ${indented(status === 'quarantined' ? revealed(memory.content) : memory.content, 2)}`,
    details(type, topicKey, when, memory.pinned && 'pinned', state, id),
    quarantineReason && `${harmless(quarantineReason)} Approve it, or erase it.`,
    memory.derivedFrom.length > 0 && details(`derived from ${memory.derivedFrom.join(', ')}`),
    memory.links.length > 0 &&
      details(`linked to ${memory.links.map(({ memoryId }) => memoryId).join(', ')}`),
    conflictsWith.length > 0 && `Conflicts with ${rival}${conflictsWith.join(', ')}.`,
  ]
    .filter(Boolean)
    .join('\n  ');
}

export function describeMemories({ items }: { items: readonly Memory[] }): string {
  return items.map(describeMemory).join('\n') || 'No memories.';
}

export function describeRecall({ id, results, answer, answerKind, degraded }: Recall): string {
  return [
    answer !== undefined &&
      `${answerKind === 'excerpt' ? 'Best excerpt' : 'Answer'}: ${harmless(answer)}\n`,
    ...(results.length > 0 ? results.map(describeResult) : ['Nothing was found.']),
    results.length > 0 && details(`recall ${id}`),
    degraded && `\nAnswered without: ${degraded.join(', ')}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

function describeResult(result: Result): string {
  const { kind, type, speaker, origin, timestamp, outdated, id, explain } = result;
  const lines = [
    `${result.score.toFixed(2)}  ${outdated ? '(outdated) ' : ''}${indented(result.content, 6)}`,
    details(
      result.profile ?? null,
      type ?? kind,
      speaker,
      origin === 'tool' && 'from a tool',
      dayOf(timestamp),
      kind === 'memory' && id,
    ),
  ];
  if (explain) {
    const ranks = Object.entries(explain.channels).map(
      ([channel, { rank }]) => `${channel} #${rank}`,
    );
    lines.push(
      details(
        ...ranks,
        ...Object.entries(explain.adjustments).map(([name, by]) => `${name} ×${by}`),
      ),
    );
  }
  return lines.join('\n      ');
}

export function describeIngestion({
  status,
  messages,
  memories,
  errors,
}: Omit<Ingestion, 'id'>): string {
  const { created, reinforced, superseded, rejected, quarantined } = memories;
  return [
    `${counted(messages.accepted, 'new message')}, ${counted(messages.duplicates, 'duplicate')}, ${messages.skipped} skipped.`,
    `${counted(created, 'memory', 'memories')} created, ${reinforced} reinforced, ${superseded} superseded; ${counted(rejected, 'candidate')} rejected.`,
    ...(quarantined > 0
      ? [`${quarantined} quarantined: see annals list --status quarantined.`]
      : []),
    ...(status === 'done'
      ? []
      : [`The messages are stored, but making memories of them ended as "${status}":`]),
    ...errors.map(({ stage, message }) => `  ${stage}: ${indented(message, 4)}`),
  ].join('\n');
}
