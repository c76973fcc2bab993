import type { IngestionId, RecordedEvent, WorkStage } from '#contracts';
import type { IngestionState, Tally, Work } from './state.js';

export type IngestionEvent = Extract<RecordedEvent, { data: { ingestionId: IngestionId } }>;

export function concernsIngestion(event: RecordedEvent): event is IngestionEvent {
  return 'ingestionId' in event.data;
}

export function evolveIngestion(
  state: IngestionState | undefined,
  event: IngestionEvent,
): IngestionState {
  if (event.type === 'ingestion.accepted') return begin(event);
  if (!state) throw new Error(`Event ${event.version} comes before its ingestion.`);
  const tally = { ...state.tally };
  for (const [count, amount] of countsIn(event)) tally[count] += amount;
  const ended =
    event.type === 'ingestion.completed' || (state.ended && event.type !== 'ingestion.retried');
  return { ...state, lastVersion: event.version, ended, tally, work: workAfter(state.work, event) };
}

function begin({ data, version, recordedAt }: RecordedEvent<'ingestion.accepted'>): IngestionState {
  const { ingestionId: id, follows, ...messages } = data;
  const memories = { created: 0, reinforced: 0, superseded: 0, rejected: 0, quarantined: 0 };
  const tally = { ...messages, ...memories, settled: 0 };
  return {
    id,
    firstVersion: version,
    lastVersion: version,
    recordedAt,
    ended: false,
    follows,
    tally,
    work: [],
  };
}

function countsIn(event: IngestionEvent): [keyof Tally, number][] {
  switch (event.type) {
    case 'memory.created':
      return [['created', 1]];
    case 'memory.reinforced':
      return [['reinforced', 1]];
    case 'memory.superseded':
      return [['superseded', 1]];
    case 'memory.quarantined':
      return [['quarantined', 1]];
    case 'candidates.proposed':
      return [['settled', Number(event.data.candidates.length === 0 && !event.data.failure)]];
    case 'candidates.verified':
      return [
        ['rejected', event.data.verdicts.length - survivorsOf(event)],
        ['settled', Number(survivorsOf(event) === 0)],
      ];
    case 'candidates.committed':
      return [['settled', 1]];
    default:
      return [];
  }
}

function workAfter(work: readonly Work[], event: IngestionEvent): readonly Work[] {
  const { version } = event;
  const { ingestionId } = event.data;
  const owed = (stage: WorkStage, size: number): Work[] => {
    const fresh = { open: true, changed: version, unread: null, failed: [], errorIds: [] };
    return size > 0 || stage === 'extractor'
      ? [{ stage, version, ingestionId, size, ...fresh }]
      : [];
  };
  const changing = (
    affected: (item: Work) => boolean,
    change: (item: Work) => Work | null,
  ): Work[] =>
    work.flatMap((item) => (affected(item) ? (change({ ...item, changed: version }) ?? []) : item));
  const answering = (of: number | null, change: (item: Work) => Work | null): Work[] =>
    changing((item) => item.version === of, change);

  switch (event.type) {
    case 'conversation.ingested':
      return [...work, ...owed('extractor', event.data.messages.length)];
    case 'candidates.proposed':
      return [
        ...answering(event.data.of, (item) => afterReading(item, event)),
        ...owed('verifier', event.data.candidates.length),
      ];
    case 'candidates.verified':
      return [...answering(event.data.of, () => null), ...owed('classifier', survivorsOf(event))];
    case 'candidates.committed':
      return answering(event.data.of, () => null);
    case 'work.parked':
      return answering(event.data.of, (item) => ({
        ...item,
        open: false,
        errorIds: [...item.errorIds, event.data.errorId],
      }));
    case 'ingestion.cancelled':
      return changing(
        () => true,
        (item) => ({ ...item, open: false, errorIds: [] }),
      );
    case 'ingestion.retried':
      return changing(({ open, errorIds }) => !open || errorIds.length > 0, reopened);
    default:
      return work;
  }
}

function afterReading(work: Work, { data }: RecordedEvent<'candidates.proposed'>): Work | null {
  const { unread, failure } = data;
  const failed = [...work.failed, ...(failure?.passages ?? [])];
  const errorIds = failure ? [...work.errorIds, failure.errorId] : work.errorIds;
  if (unread.length === 0 && errorIds.length === 0) return null;
  return { ...work, open: unread.length > 0, unread, failed, errorIds };
}

function reopened(work: Work): Work {
  const unread = work.unread && [...work.failed, ...work.unread];
  return { ...work, open: true, unread, failed: [], errorIds: [] };
}

function survivorsOf({ data }: RecordedEvent<'candidates.verified'>): number {
  return data.verdicts.filter(({ outcome }) => outcome !== 'drop').length;
}
