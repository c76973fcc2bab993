import { describe, expect, it } from 'vitest';
import { check } from './check.js';
import type { History, Logged, Projections } from './history.js';
import { planted, PLANTS } from './plants.js';

type Entry = [type: string, data: Logged['data']];

const passed = [{ outcome: 'pass' }];
const taken = (ingestionId: string, sessionId = 's'): Entry[] => [
  ['ingestion.accepted', { ingestionId }],
  ['conversation.ingested', { ingestionId, sessionId }],
];
/** The five events from the answer to event `of`, which gets the version `first`, to the end. */
const worked = (ingestionId: string, of: number, first: number): Entry[] => [
  ['candidates.proposed', { ingestionId, of, candidates: ['c'], unread: [] }],
  ['candidates.verified', { ingestionId, of: first, verdicts: passed }],
  ['memory.created', { ingestionId }],
  ['candidates.committed', { ingestionId, of: first + 1 }],
  ['ingestion.completed', { ingestionId, status: 'done' }],
];

function historyOf(...entries: Entry[]): History {
  const vectors: Entry = ['vectors.stored', { documents: [{ id: 'a', textId: 'a' }] }];
  const log = [...entries, vectors].map(([type, data], index) => ({
    id: `event ${index + 1}`,
    version: index + 1,
    type,
    data,
  }));
  const said = () => ['a', 'b'].map((id) => ({ id, sessionId: 's', content: `I said ${id}` }));
  const projections = (): Projections => ({
    tables: { memories: 'digest' },
    answers: [said().map(({ id }) => ({ id, score: 0.5, messageIds: [id] }))],
    documents: said().map(({ id }) => ({ id, version: 2 })),
    index: said().map(({ id }) => ({ id, version: 2, digest: id })),
  });
  return {
    profile: 'ada',
    acknowledged: said().map((each) => ({ ...each, memory: each.content })),
    receipts: ['one', 'two'],
    log,
    stored: said(),
    memories: said().map(({ id, content }) => ({ id, content, messageIds: [id] })),
    delivered: log.slice(0, -1).map(({ id, version, type }) => ({ id, version, type })),
    live: projections(),
    replayed: projections(),
  };
}

const sound = () =>
  historyOf(...taken('one'), ...taken('two'), ...worked('one', 2, 5), ...worked('two', 4, 10));

describe('the checker', () => {
  it('passes a sound history', () => {
    expect(check(sound())).toEqual([]);
  });

  it('allows the topic to repeat itself from any point', () => {
    const history = sound();
    history.delivered.splice(6, 0, ...history.delivered.slice(2, 5));
    expect(check(history)).toEqual([]);
  });

  it("lets the extractor take sessions in any order, but not one session's events", () => {
    const backwards = (sessionId: string) =>
      historyOf(
        ...taken('one'),
        ...taken('two', sessionId),
        ...worked('two', 4, 5),
        ...worked('one', 2, 10),
      );
    expect(check(backwards('another'))).toEqual([]);
    expect(check(backwards('s'))).toMatchObject([{ property: 'order kept' }]);
  });

  it('lets work go on past what is parked, which must be retried before it is answered', () => {
    const parked = (between: Entry) =>
      historyOf(
        ...taken('one'),
        ...taken('two'),
        ['work.parked', { ingestionId: 'one', of: 2 }],
        ['ingestion.completed', { ingestionId: 'one', status: 'failed' }],
        ...worked('two', 4, 7),
        between,
        ...worked('one', 2, 13),
      );
    expect(check(parked(['ingestion.retried', { ingestionId: 'one' }]))).toEqual([]);
    expect(check(parked(['vectors.deferred', {}]))).toContainEqual(
      expect.objectContaining({ detail: expect.stringContaining('owed nothing') }),
    );
  });

  it.each(PLANTS)('finds $fault', (plant) => {
    expect(check(planted(sound(), plant))).toContainEqual({
      property: plant.property,
      profile: 'ada',
      detail: expect.stringMatching(plant.detail),
    });
  });
});
