import type { AnalyticsEvent } from '#contracts';

export interface Worth {
  readonly group: string;
  readonly messages: number;
  readonly memories: number;
  /** Of the candidates that the verifier saw. */
  readonly droppedPercent: number | null;
  readonly commonestDrop: string | null;
  /** Of the memories, those that a recall has served. */
  readonly recalledPercent: number | null;
  readonly tokens: number;
  readonly tokensPerRecalledMemory: number | null;
  readonly p95SecondsToSearchable: number | null;
}

class Group {
  messages = 0;
  tokens = 0;
  candidates = 0;
  readonly memories: string[] = [];
  readonly drops = new Map<string, number>();
  readonly latencies: number[] = [];
}

/** What each group of ingestions cost, against how much of what it made was ever recalled. */
export class WorthReport {
  private readonly seen = new Set<string>();
  private readonly recalled = new Set<string>();
  private readonly groups = new Map<string, Group>();

  /** Groups by namespace, and within it by the value of one metadata key. */
  constructor(private readonly metadataKey: string | undefined) {}

  add(event: AnalyticsEvent): void {
    // Delivery is at least once, and a replay sends everything again.
    if (this.seen.has(event.id)) return;
    this.seen.add(event.id);
    if (event.type === 'recall.served') {
      for (const id of event.data.results) this.recalled.add(id);
      return;
    }
    if (!('metadata' in event.data)) return;
    const { metadata, latencyMs } = event.data;
    const group = this.groupOf(
      this.metadataKey
        ? `${event.namespace}/${String(metadata[this.metadataKey] ?? '-')}`
        : event.namespace,
    );
    if ('usage' in event.data)
      group.tokens += event.data.usage.inputTokens + event.data.usage.outputTokens;
    if (event.type === 'ingestion.accepted') group.messages += event.data.accepted;
    if (event.type === 'ingestion.completed') group.latencies.push(latencyMs);
    if (event.type === 'memory.created') group.memories.push(event.data.memoryId);
    if (event.type !== 'candidates.verified') return;
    for (const { outcome, check, count } of event.data.verdicts) {
      group.candidates += count;
      if (outcome === 'drop')
        group.drops.set(String(check), (group.drops.get(String(check)) ?? 0) + count);
    }
  }

  /** The dearest group first. */
  rows(): Worth[] {
    const ratio = (part: number, whole: number): number | null =>
      whole ? Math.round(part / whole) : null;
    const rows = [...this.groups].map(
      ([group, { messages, tokens, candidates, memories, drops, latencies }]): Worth => {
        const recalled = memories.filter((id) => this.recalled.has(id)).length;
        const dropped = [...drops].sort((a, b) => b[1] - a[1]);
        const p95 = latencies.toSorted((a, b) => a - b)[Math.ceil(latencies.length * 0.95) - 1];
        return {
          group,
          messages,
          memories: memories.length,
          droppedPercent: ratio(
            100 * dropped.reduce((sum, [, count]) => sum + count, 0),
            candidates,
          ),
          commonestDrop: dropped[0]?.[0] ?? null,
          recalledPercent: ratio(100 * recalled, memories.length),
          tokens,
          tokensPerRecalledMemory: ratio(tokens, recalled),
          p95SecondsToSearchable: p95 === undefined ? null : p95 / 1000,
        };
      },
    );
    return rows.sort((a, b) => b.tokens - a.tokens || b.messages - a.messages);
  }

  private groupOf(name: string): Group {
    const group = this.groups.get(name) ?? new Group();
    this.groups.set(name, group);
    return group;
  }
}
