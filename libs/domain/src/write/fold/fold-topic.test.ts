import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MemoryId } from '#contracts';
import type { Assertion } from './assertion.js';
import { changesTo } from './changes.js';
import { foldTopic } from './fold-topic.js';

let recorded = 0;
const at = (date: string) => Date.parse(date);

function said(value: string | null, date: string, more: Partial<Assertion> = {}): Assertion {
  return {
    id: MemoryId.parse(crypto.randomUUID()),
    sequence: recorded++,
    value,
    stance: 'affirms',
    exclusive: true,
    replaces: null,
    corrects: false,
    trust: 2,
    saidAt: at(date),
    heldFrom: null,
    position: 0,
    amends: null,
    ...more,
  };
}

const chain = (...assertions: Assertion[]) =>
  foldTopic(assertions).map((span) => `${span.assertions[0].value}:${span.reason ?? 'current'}`);

describe('the version chain of a topic', () => {
  it('reinforces on a repeat', () => {
    expect(chain(said('turin', '2020'), said('turin', '2021'))).toEqual(['turin:current']);
  });

  it('parts a repeat in two when another value is backfilled between them', () => {
    const [first, again, between] = [
      said('turin', '2020'),
      said('turin', '2024'),
      said('basel', '2022'),
    ];
    expect(foldTopic([first, again, between])).toMatchObject([
      { id: first.id, validFrom: at('2020'), validTo: at('2022'), supersededBy: between.id },
      { id: between.id, validFrom: at('2022'), validTo: at('2024'), supersededBy: again.id },
      { id: again.id, validFrom: at('2024'), validTo: null },
    ]);
    expect(changesTo([first, again], [between])).toMatchObject({
      placed: [{ memoryId: between.id }],
      parted: [{ memoryId: again.id }],
      superseded: [{ memoryId: first.id }, { memoryId: between.id }],
    });
  });

  it('keeps its id when an earlier repeat is backfilled', () => {
    const known = said('turin', '2024');
    expect(foldTopic([known, said('turin', '2020')])).toMatchObject([
      { id: known.id, validFrom: at('2020') },
    ]);
  });

  it('lets values of a many-valued topic coexist until one is ended or replaced', () => {
    const many = { exclusive: false };
    expect(
      chain(
        said('polish', '2020', many),
        said('dutch', '2021', many),
        said('greek', '2021', many),
        said('polish', '2022', { ...many, stance: 'denies' }),
        said('czech', '2023', { ...many, replaces: 'dutch' }),
      ),
    ).toEqual([
      'polish:ended',
      'dutch:changed',
      'greek:current',
      'polish:current',
      'czech:current',
    ]);
  });

  it('ends every value on a bare denial, and the denial on the next value', () => {
    expect(
      chain(said('mill', '2020'), said(null, '2021', { stance: 'denies' }), said('bank', '2022')),
    ).toEqual(['mill:ended', 'null:changed', 'bank:current']);
  });

  it('tells a change from a mistake, which never held', () => {
    const spans = foldTopic([
      said('2', '2020'),
      said('5', '2021'),
      said('6', '2022', { corrects: true }),
    ]);
    expect(spans).toMatchObject([
      { reason: 'changed', validTo: at('2021') },
      { reason: 'corrected', validFrom: at('2021'), validTo: at('2021') },
      { reason: null, validFrom: at('2021') },
    ]);
  });

  it('takes a recent start as news, and an old one as history', () => {
    const basel = said('basel', '2025-06-10');
    const moved = (from: string) => said('turin', '2025-06-11', { heldFrom: at(from) });
    expect(chain(basel, moved('2025-06-02'))).toEqual(['basel:changed', 'turin:current']);
    expect(chain(basel, moved('2019'))).toEqual(['turin:changed', 'basel:current']);
  });

  it('orders two dated starts by their dates, whichever was told first', () => {
    expect(
      chain(
        said('turin', '2025-06-10', { heldFrom: at('2025-05') }),
        said('basel', '2025-06-11', { heldFrom: at('2025-01') }),
      ),
    ).toEqual(['basel:changed', 'turin:current']);
  });

  it('never lets a less trusted source supersede a more trusted one', () => {
    const weak = { trust: 0 };
    expect(chain(said('a', '2020'), said('b', '2021', weak), said('b', '2022', weak))).toEqual([
      'a:current',
      'b:outranked',
    ]);
  });

  it('makes a new version on each edit, even of the wording alone', () => {
    const first = said('a', '2020', { exclusive: false, trust: 3 });
    const edit = { amends: first.id, exclusive: false };
    expect(chain(first, said('a', '2021', edit), said('b', '2022', edit))).toEqual([
      'a:edited',
      'a:edited',
      'b:current',
    ]);
  });

  it('ends in the same state for any order of arrival', () => {
    const year = fc.integer({ min: 2020, max: 2024 }).map((number) => at(String(number)));
    const value = fc.constantFrom('a', 'b', 'c');
    const claim = fc.record({
      value: fc.option(value),
      stance: fc.constantFrom('affirms', 'affirms', 'denies'),
      exclusive: fc.boolean(),
      replaces: fc.option(value, { freq: 2 }),
      corrects: fc.boolean(),
      trust: fc.integer({ min: 1, max: 3 }),
      saidAt: year,
      heldFrom: fc.option(year, { freq: 2 }),
      position: fc.nat(1),
    });
    const stateOf = (claims: Partial<Assertion>[]) => {
      const spans = foldTopic(claims.map((each) => said(null, '2020', each)));
      expect(spans.flatMap(({ assertions }) => assertions)).toHaveLength(claims.length);
      return spans.map(({ assertions, validFrom, validTo, reason, supersededBy }) => {
        expect(validTo ?? Infinity).toBeGreaterThanOrEqual(validFrom);
        const next = spans.findIndex(({ id }) => id === supersededBy);
        return [assertions[0].value, assertions.length, validFrom, validTo, reason, next];
      });
    };
    const twoOrders = fc
      .array(claim, { maxLength: 9 })
      .chain((all) =>
        fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
      );
    fc.assert(
      fc.property(twoOrders, ([one, other]) => {
        expect(stateOf(other)).toEqual(stateOf(one));
      }),
      { seed: 7, numRuns: 1000 },
    );
  });
});
