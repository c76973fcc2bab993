/** The contracts' Ingestion, as far as it adds up. */
interface Counted<Failure> {
  status: 'pending' | 'done' | 'partial' | 'failed';
  progress: number;
  messages: Record<'accepted' | 'duplicates' | 'skipped', number>;
  memories: Record<'created' | 'reinforced' | 'superseded' | 'rejected' | 'quarantined', number>;
  errors: Failure[];
}

/** Several ingestions as one. */
export function sumOf<Failure>(all: readonly Counted<Failure>[]): Counted<Failure> {
  const sum = (countOf: (ingestion: Counted<Failure>) => number): number =>
    all.reduce((total, each) => total + countOf(each), 0);
  const statuses = new Set(all.map(({ status }) => status));
  const ended = statuses.size > 1 ? 'partial' : (all[0]?.status ?? 'done');
  const errors = new Map(
    all.flatMap((each) => each.errors).map((error) => [JSON.stringify(error), error]),
  );
  return {
    status: statuses.has('pending') ? 'pending' : ended,
    progress: statuses.has('pending') ? sum(({ progress }) => progress) / all.length : 1,
    messages: {
      accepted: sum(({ messages }) => messages.accepted),
      duplicates: sum(({ messages }) => messages.duplicates),
      skipped: sum(({ messages }) => messages.skipped),
    },
    memories: {
      created: sum(({ memories }) => memories.created),
      reinforced: sum(({ memories }) => memories.reinforced),
      superseded: sum(({ memories }) => memories.superseded),
      rejected: sum(({ memories }) => memories.rejected),
      quarantined: sum(({ memories }) => memories.quarantined),
    },
    errors: [...errors.values()],
  };
}
