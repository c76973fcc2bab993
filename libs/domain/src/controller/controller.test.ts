import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  type Action,
  ControllerSettings,
  Depth,
  DocumentId,
  type Feedback,
  type Outcome,
  type RewardedDecision,
  type Situation,
} from '#contracts';
import { Bandit } from './bandit.js';
import { keptBy, type Line } from './depths.js';
import { type FeedbackReport, newsIn } from './feedback.js';
import { inferDepths } from './infer.js';
import { acts, recallOptions, upkeepOptions } from './options.js';
import { NO_STANDING, situationOf } from './situation.js';
import { propose, recallDecision, sideDecision, type Sized, unseenFirst } from './steer.js';
import { verdictOn } from './verdict.js';

const SEEDED = { seed: 7, numRuns: 60 };
const DEFAULTS = ControllerSettings.parse({});
const FREE = { maySkip: true, mayRetry: true };

const result = (score: number, more = {}): Sized => ({
  ...{ score, tokens: 40, type: null, origin: 'human' },
  ...more,
});
const FLAT = Array.from({ length: 20 }, (_, at) => result(0.9 - at / 100));
const ORDINARY = situationOf(NO_STANDING, null, FLAT);

function shadowed(usedRanks: number[] | null, more: Partial<RewardedDecision> = {}) {
  const results = FLAT.slice(0, 10);
  const proposal = { action: 'depth-3' as const, results: results.slice(0, 3) };
  const served = { situation: ORDINARY, found: results, results, proposal, acted: false };
  const decision = recallDecision({ ...served, limit: 10, latencyMs: 0 });
  return { ...decision, distance: 0, usedRanks, ...more };
}

function taught(reports: [Outcome, RewardedDecision][], tuning = {}) {
  const bandit = new Bandit({ ...DEFAULTS, ...tuning });
  for (const [outcome, decision] of reports) bandit.learn({ outcome, decisions: [decision] });
  return bandit;
}

const times = <Item>(count: number, item: Item) => Array.from({ length: count }, () => item);
const best = (bandit: Bandit, situation = ORDINARY) =>
  bandit.choose('recall', situation, Depth.options, false);

/** An agent whose evidence lies at `rank`. Returns what the controller did in each episode. */
function live(bandit: Bandit, episodes: number, rank: number, reportsUse: boolean) {
  return Array.from({ length: episodes }, () => {
    const proposal = propose(bandit, ORDINARY, FLAT, { acts: true, ...FREE });
    const { results } = proposal;
    const served = { situation: ORDINARY, found: FLAT, results, proposal, acted: true };
    const isFound = results.length >= rank;
    const usedRanks = reportsUse ? (isFound ? [rank] : []) : null;
    const decision = recallDecision({ ...served, limit: 10, latencyMs: 0 });
    const decisions = [{ ...decision, distance: 0, usedRanks }];
    bandit.learn({ outcome: isFound ? 'success' : 'failure', decisions });
    return proposal.action;
  });
}

const lines = fc
  .array(fc.record({ score: fc.nat(1000), tokens: fc.nat(400) }), { maxLength: 20 })
  .map((all): Line[] => all.sort((a, b) => b.score - a.score));
const outcomes = fc.constantFrom<Outcome>('success', 'partial', 'failure');
const ranks = fc.uniqueArray(fc.integer({ min: 1, max: 10 }), { maxLength: 3 });

describe('the depths', () => {
  it('each keep all that a shallower one does, and the first result', () => {
    fc.assert(
      fc.property(lines, (all) => {
        const kept = Depth.options.map((depth) => keptBy(depth, all));
        expect(kept[0]).toEqual([]);
        expect(kept[1]).toEqual(all.slice(0, 1));
        for (const [at, each] of kept.slice(1).entries())
          expect(kept[at]!.every((line) => each.includes(line))).toBe(true);
      }),
      SEEDED,
    );
  });

  it('ask more of a long result than of a short one, and stop at their budget', () => {
    const [top, long, short] = [
      { score: 1000, tokens: 10 },
      { score: 200, tokens: 160 },
      { score: 190, tokens: 20 },
    ];
    expect(keptBy('depth-5', [top, long, short])).toEqual([top, short]);
    expect(keptBy('depth-2', [top, { score: 999, tokens: 200 }])).toEqual([top]);
  });

  it('are judged by the used results that they keep, and only within what was served', () => {
    const worths = inferDepths(shadowed(null), [2, 6], 'success').map(({ worth }) => worth);
    expect(worths).toEqual([0, 0, 0.5, 0.5, 0.5, 1, 1]);
  });

  it('take ranks as places among the served results, where some were left out', () => {
    const all = [
      { score: 1000, tokens: 10 },
      { score: 200, tokens: 160 },
      { score: 190, tokens: 20 },
    ];
    const inferred = inferDepths({ action: 'depth-3', reach: 3, lines: all }, [2], 'success');
    expect(inferred.map(({ worth }) => worth)).toEqual([0, 0, 0, 1]);
  });
});

describe('the bandit', () => {
  it('starts near the usual depth', () => {
    expect(['depth-10', 'depth-15']).toContain(best(new Bandit(DEFAULTS)));
  });

  it.each([
    [1, 'depth-1'],
    [4, 'depth-5'],
    [18, 'depth-20'],
  ])('settles on the least depth that reaches rank %i', (rank, depth) => {
    const bandit = new Bandit(DEFAULTS);
    expect(live(bandit, 1500, rank, true).at(-1)).toBe(depth);
  });

  it('finds a good depth from outcomes alone, if it is let explore', () => {
    const bandit = new Bandit({ ...DEFAULTS, exploration: 1.4 });
    live(bandit, 3000, 4, false);
    expect(best(bandit)).toBe('depth-5');
  });

  it('learns to skip where nothing that it serves is used, but not for an answer', () => {
    const bandit = taught(times(2000, ['success', shadowed([])]));
    expect(best(bandit)).toBe('skip');
    const options = recallOptions(ORDINARY, { ...FREE, maySkip: false });
    expect(bandit.choose('recall', ORDINARY, options, true)).not.toBe('skip');
  });

  it('does not give up on memory where every episode fails', () => {
    expect(live(new Bandit(DEFAULTS), 500, Infinity, true)).not.toContain('skip');
  });

  it('keeps situations apart', () => {
    const cliff: Situation = { ...ORDINARY, fall: 'cliff' };
    const bandit = taught([
      ...times<[Outcome, RewardedDecision]>(1000, ['success', shadowed([1], { situation: cliff })]),
      ...times<[Outcome, RewardedDecision]>(1000, ['success', shadowed([7])]),
    ]);
    expect([best(bandit, cliff), best(bandit)]).toEqual(['depth-1', 'depth-7']);
  });

  it('learns nothing in shadow of a depth that nobody saw', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(outcomes, fc.option(ranks))), (reports) => {
        const bandit = taught(reports.map(([outcome, used]) => [outcome, shadowed(used)]));
        const deeper = bandit.estimates('recall', ORDINARY, ['depth-15', 'depth-20']);
        expect(deeper.map(({ count }) => count)).toEqual([0, 0]);
      }),
      SEEDED,
    );
  });

  it('comes to the same values in any order of reports', () => {
    const reports = fc.array(fc.tuple(outcomes, ranks), { maxLength: 30 });
    const valuesOf = (all: [Outcome, number[]][]) =>
      taught(all.map(([outcome, used]) => [outcome, shadowed(used)]))
        .estimates('recall', ORDINARY, Depth.options)
        .map(({ value }): unknown => expect.closeTo(value, 9));
    fc.assert(
      fc.property(reports, (all) => {
        const reversed = taught(all.toReversed().map(([each, used]) => [each, shadowed(used)]));
        const values = reversed.estimates('recall', ORDINARY, Depth.options);
        expect(values.map(({ value }) => value)).toEqual(valuesOf(all));
      }),
      SEEDED,
    );
  });

  it('counts failures where `used` comes only with successes', () => {
    const pair: [Outcome, RewardedDecision][] = [
      ['success', shadowed([1])],
      ['failure', shadowed(null)],
    ];
    const [shallow] = taught(times(500, pair).flat()).estimates('recall', ORDINARY, ['depth-1']);
    expect(shallow?.value).toBeCloseTo(0.5, 1);
  });

  it('counts an outcome for less the further back a decision lies', () => {
    const bandit = taught([['success', shadowed([1], { distance: 2 })]]);
    expect(bandit.estimates('recall', ORDINARY, ['depth-1'])[0]?.count).toBeCloseTo(0.81);
  });

  it('follows a change sooner with a rate', () => {
    const history: [Outcome, RewardedDecision][] = [
      ...times<[Outcome, RewardedDecision]>(5000, ['success', shadowed([1])]),
      ...times<[Outcome, RewardedDecision]>(10, ['success', shadowed([5])]),
    ];
    const gainOf = (rate: number) => {
      const [one, five] = taught(history, { rate }).estimates('recall', ORDINARY, [
        'depth-1',
        'depth-5',
      ]);
      return five!.value - one!.value;
    };
    expect(gainOf(0)).toBeLessThan(0);
    expect(gainOf(0.15)).toBeGreaterThan(0.2);
  });

  it('never explores archiving, and does not offer it unless it may', () => {
    const poor: Situation = { ...ORDINARY, hits: 'low', size: 'large' };
    expect(upkeepOptions(poor, DEFAULTS)).toEqual(['usual', 'consolidate']);
    expect(upkeepOptions(ORDINARY, { mayArchive: true })).toEqual([]);
    const options = upkeepOptions(poor, { mayArchive: true });
    const history = fc.array(fc.tuple(outcomes, fc.constantFrom<Action>(...options)), {
      maxLength: 200,
    });
    fc.assert(
      fc.property(history, fc.constantFrom(0, 0.05, 1.4), (reports, exploration) => {
        const bandit = taught(
          reports.map(([outcome, action]) => [
            outcome,
            { ...sideDecision('upkeep', poor, action, true), distance: 0, usedRanks: null },
          ]),
          { exploration },
        );
        if (bandit.choose('upkeep', poor, options, true) === 'archive')
          expect(bandit.choose('upkeep', poor, options, false)).toBe('archive');
      }),
      SEEDED,
    );
  });

  it('puts a plan first, until that keeps failing', () => {
    const plan = result(0.5, { type: 'instruction', origin: 'derived' });
    const found = FLAT.with(6, plan);
    const situation = situationOf(NO_STANDING, null, found);
    const proposed = (bandit: Bandit) => propose(bandit, situation, found, { acts: true, ...FREE });
    expect(proposed(new Bandit(DEFAULTS)).results).toEqual([plan, ...FLAT.slice(0, 4)]);
    expect(situationOf(NO_STANDING, null, FLAT.with(9, { ...plan, score: 0.1 })).plan).toBe(false);
    const failed = shadowed([], { situation, action: 'plan', reach: 0 });
    expect(proposed(taught(times(10, ['failure', failed]))).action).not.toBe('plan');
  });

  it('retries only when stuck, with what the session has not seen first', () => {
    const stuck = situationOf({ ...NO_STANDING, lastOutcome: 'failure' }, null, FLAT);
    expect(recallOptions(ORDINARY, FREE)).not.toContain('retry');
    expect(recallOptions(stuck, { ...FREE, mayRetry: false })).not.toContain('retry');
    expect(recallOptions(stuck, FREE)).toContain('retry');
    const [a, b, c] = [{ id: 'a' }, { id: 'b' }, { id: 'c' }];
    expect(unseenFirst([a, b, c], new Set(['a']))).toEqual([b, c, a]);
  });
});

it('acts on a share of sessions, which a larger share includes', () => {
  const hashes = Array.from(
    { length: 256 },
    (_, at) => at.toString(16).padStart(2, '0') + 'abcdef',
  );
  const among = (canaryShare: number) =>
    hashes.filter((hash) => acts({ mode: 'canary', canaryShare }, hash));
  expect([0, 0.25, 1].map((share) => among(share).length)).toEqual([0, 64, 256]);
  expect(among(0.5)).toEqual(expect.arrayContaining(among(0.25)));
  expect(hashes.some((hash) => acts({ mode: 'shadow', canaryShare: 1 }, hash))).toBe(false);
});

it('says of a shadow choice only what the used results show', () => {
  const verdicts = [[1, 3], [4], null].map((used) => verdictOn(shadowed(used), 'success'));
  expect(verdicts).toEqual(['same', 'worse', 'unknown']);
  const deeper = shadowed([], { proposed: { action: 'depth-20', k: 10, tokens: 400 } });
  expect(verdictOn(deeper, 'failure')).toBe('unknown');
});

describe('a report', () => {
  const ID = DocumentId.parse('00000000-0000-4000-8000-000000000001');
  const steps = ['a', 'b', 'c'].map((id) => ({ id, tokens: 100, decisions: [shadowed(null)] }));

  function told(...reports: (Partial<FeedbackReport> & { recallId: string })[]) {
    const log: Feedback[] = [];
    const blank = { episodeId: 'e', sessionId: null, served: 10, usedRanks: null, outcome: null };
    for (const report of reports) {
      const upTo = steps.slice(0, 1 + steps.findIndex(({ id }) => id === report.recallId));
      const news = newsIn({ ...blank, used: [], ...report }, upTo, log);
      if (news) log.push(news);
    }
    return log;
  }

  it('may come in parts, and counts each thing once', () => {
    const use = { recallId: 'a', used: [ID, ID], usedRanks: [2, 2] };
    expect(told(use, use, { ...use, outcome: 'success' }, use)).toMatchObject([
      { used: [ID], counted: { retrieved: 10, used: 1 }, ended: null },
      { used: [], counted: { retrieved: 0, used: 0 }, decisions: [{ usedRanks: [2] }] },
    ]);
  });

  it('rewards each step of a session once, backwards from its outcome', () => {
    expect(
      told(
        { recallId: 'b', outcome: 'failure' },
        { recallId: 'a', outcome: 'failure' },
        { recallId: 'c', outcome: 'success' },
      ),
    ).toMatchObject([
      {
        ended: { steps: ['a', 'b'], tokens: 200, followsFailure: false },
        decisions: [{ distance: 1 }, { distance: 0 }],
      },
      { ended: null, decisions: [] },
      { ended: { steps: ['c'], tokens: 100, followsFailure: true } },
    ]);
  });
});
