import type { History, Logged, Property } from './history.js';

export interface Plant {
  fault: string;
  property: Property;
  /** What the checker must say of it. */
  detail: RegExp;
  plant(history: History): unknown;
}

const last = ({ log }: History, wanted: string) => log.findLast(({ type }) => type === wanted)!;
const remove = <Item>(items: Item[], item: Item) => items.splice(items.indexOf(item), 1);
const appendAgain = ({ log }: History, event: Logged) =>
  log.push({ ...event, id: 'planted', version: log.length + 1 });

const runEvent = (step: string): Logged => ({
  id: '',
  version: 0,
  type: `consolidation.${step}`,
  data: { consolidationId: 'planted' },
});

const under = (property: Property, plants: [string, RegExp, Plant['plant']][]): Plant[] =>
  plants.map(([fault, detail, plant]) => ({ fault, property, detail, plant }));

/** Faults to plant in a sound history: one for each thing that the checker can say. */
export const PLANTS: Plant[] = [
  ...under('nothing lost', [
    ['a lost message', /is not stored/, ({ stored }) => stored.pop()],
    ['a changed message', /is not stored/, ({ stored }) => (stored[0]!.content += '!')],
    ['a lost memory', /has no memory/, ({ memories }) => memories.pop()],
    ['a search that finds nothing', /not found by search/, ({ live }) => (live.answers = [])],
    ['a receipt for no ingestion', /not in the log/, ({ receipts }) => receipts.push('planted')],
    [
      'an ingestion that failed',
      /is failed/,
      (history) => (last(history, 'ingestion.completed').data.status = 'failed'),
    ],
    [
      'work that no stage did',
      /classifier never answered/,
      (history) => remove(history.log, last(history, 'candidates.committed')),
    ],
    [
      'a consolidation left open',
      /consolidation planted never ended/,
      (history) => appendAgain(history, runEvent('requested')),
    ],
    [
      'an event kept from analytics',
      /memory.created \d+ never reached/,
      (history) => {
        const lost = last(history, 'memory.created');
        history.delivered = history.delivered.filter(({ id }) => id !== lost.id);
      },
    ],
    ['a lost document', /the index lacks/, ({ live }) => live.index.pop()],
  ]),
  ...under('no double effect', [
    [
      'a consolidation that ended twice',
      /consolidation planted ended twice/,
      (history) => [1, 2].map(() => appendAgain(history, runEvent('completed'))),
    ],
    ['a message stored twice', /stored twice/, ({ stored }) => stored.push(stored[0]!)],
    [
      'a message from nowhere',
      /never sent/,
      ({ stored }) => stored.push({ ...stored[0]!, id: 'planted' }),
    ],
    [
      'a source counted twice',
      /source twice/,
      ({ memories: [memory] }) => memory!.messageIds.push(...memory!.messageIds),
    ],
    [
      'a memory made twice',
      /two memories/,
      ({ memories }) => memories.push({ ...memories[0]!, id: 'planted', messageIds: [] }),
    ],
    [
      'a step committed twice',
      /owed nothing/,
      (history) => appendAgain(history, last(history, 'candidates.committed')),
    ],
    [
      'an ingestion completed twice',
      /that was done/,
      (history) => appendAgain(history, last(history, 'ingestion.completed')),
    ],
    [
      'vectors stored twice',
      /embedded twice/,
      (history) => appendAgain(history, last(history, 'vectors.stored')),
    ],
    ['a document indexed twice', /indexed twice/, ({ live }) => live.index.push(live.index[0]!)],
    [
      'a redelivery under a new id',
      /not the log's event/,
      ({ delivered }) => delivered.push({ ...delivered[0]!, id: 'planted' }),
    ],
  ]),
  ...under('order kept', [
    ['messages out of order', /after a later message/, ({ stored }) => stored.reverse()],
    ['a gap in the log', /version 3 follows 1/, ({ log }) => log.splice(1, 1)],
    [
      'a stage that skips ahead',
      /answers event \d+ before event/,
      ({ log }) => {
        const asked = log.findLastIndex(({ type }) => type === 'candidates.verified');
        const older = log[asked]!;
        const newer = { ...older, version: log.length + 1, data: { ...older.data, of: null } };
        const answer = { ...newer, type: 'candidates.committed', data: { of: newer.version } };
        log.splice(asked + 1, 0, newer, answer);
      },
    ],
    ['analytics out of order', /first came after/, ({ delivered }) => delivered.reverse()],
  ]),
  ...under('equal to a replay', [
    [
      'a table that differs',
      /table memories differs/,
      ({ live }) => (live.tables.memories = 'planted'),
    ],
    [
      'a score that differs',
      /answers differently/,
      ({ replayed }) => (replayed.answers[0]![0]!.score /= 2),
    ],
    [
      'a document that differs',
      /documents differ/,
      ({ live }) => (live.index[0]!.digest = 'planted'),
    ],
    ['a stale document', /in the live index/, ({ live }) => live.index[0]!.version--],
    [
      'a stray document after the rebuild',
      /in the rebuilt index/,
      ({ replayed }) => replayed.index.push({ id: 'planted', version: 1, digest: '' }),
    ],
  ]),
];

export function planted(history: History, { plant }: Plant) {
  const copy = structuredClone(history);
  plant(copy);
  return copy;
}
