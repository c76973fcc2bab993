import type { MemoryId, SupersededReason } from '#contracts';
import type { Assertion } from './assertion.js';
import { displacement, repeats } from './displace.js';
import { type Dated, timelineOf } from './timeline.js';

/** A stretch of time through which one claim held: a memory. */
export interface Span<A extends Assertion = Assertion> {
  /** The id of its first recorded assertion, so that a backfill does not rename it. */
  readonly id: MemoryId;
  /** In the order in which they held. */
  readonly assertions: readonly [A, ...A[]];
  readonly validFrom: number;
  /** Null while it is current. Equal to `validFrom` if it never held. */
  readonly validTo: number | null;
  readonly supersededBy: MemoryId | null;
  readonly reason: SupersededReason | null;
}

interface Draft<A extends Assertion> {
  readonly assertions: [A, ...A[]];
  validFrom: number;
  heldAt: number;
  trust: number;
  end: { at: number; by: Draft<A>; reason: SupersededReason } | null;
}

/** The version chain of one topic, oldest first: the same for any order of `assertions`. */
export function foldTopic<A extends Assertion>(assertions: readonly A[]): Span<A>[] {
  const drafts: Draft<A>[] = [];
  let current: Draft<A>[] = [];
  for (const dated of timelineOf(assertions)) {
    const draft = apply(dated, current, drafts);
    if (draft.assertions.length === 1) {
      drafts.push(draft);
      current.push(draft);
    }
    current = current.filter(({ end }) => end === null);
  }
  return drafts.map(toSpan);
}

/** Returns the draft that the assertion joined or opened. */
function apply<A extends Assertion>(
  dated: Dated<A>,
  current: Draft<A>[],
  all: Draft<A>[],
): Draft<A> {
  const { assertion } = dated;
  const same = current.find((draft) => repeats(assertion, draft.assertions[0]));
  const rivals = current.flatMap((draft) => {
    const reason = displacement(assertion, draft.assertions[0]);
    return reason === null ? [] : [{ draft, reason }];
  });

  if (assertion.amends !== null) {
    const edited = [
      currentFormOf(assertion.amends, all),
      same,
      ...rivals.map(({ draft }) => draft),
    ];
    const draft = open(dated);
    for (const old of new Set(edited)) if (old) supersede(old, draft, 'edited', dated);
    return draft;
  }

  const trust = Math.max(assertion.trust, same?.trust ?? 0);
  const stronger = rivals.find(({ draft }) => draft.trust > trust)?.draft;
  if (stronger && !same) return outrank(dated, stronger, all);

  const draft = same ? reinforce(same, dated) : open(dated);
  for (const rival of rivals) {
    if (rival.draft.trust <= trust) supersede(rival.draft, draft, rival.reason, dated);
  }
  return draft;
}

function open<A extends Assertion>({ assertion, beganAt, heldAt }: Dated<A>): Draft<A> {
  return { assertions: [assertion], validFrom: beganAt, heldAt, trust: assertion.trust, end: null };
}

function reinforce<A extends Assertion>(draft: Draft<A>, dated: Dated<A>): Draft<A> {
  draft.assertions.push(dated.assertion);
  draft.heldAt = dated.heldAt;
  draft.trust = Math.max(draft.trust, dated.assertion.trust);
  return draft;
}

function supersede<A extends Assertion>(
  old: Draft<A>,
  by: Draft<A>,
  reason: SupersededReason,
  { beganAt, heldAt }: Dated<A>,
): void {
  // A start that the old value is known to have outlasted cannot be when it changed.
  const changedAt = beganAt > old.heldAt ? beganAt : heldAt;
  // A mistake never held: what corrects it takes over its time.
  const at = reason === 'corrected' ? old.validFrom : changedAt;
  old.end = { at, by, reason };
  if (by.assertions.length === 1) by.validFrom = at;
}

/** Keeps a less trusted claim as history that never held. */
function outrank<A extends Assertion>(dated: Dated<A>, by: Draft<A>, all: Draft<A>[]): Draft<A> {
  const earlier = all.find(
    ({ end, assertions }) =>
      end?.by === by && end.reason === 'outranked' && repeats(dated.assertion, assertions[0]),
  );
  if (earlier) return reinforce(earlier, dated);
  return { ...open(dated), end: { at: dated.beganAt, by, reason: 'outranked' } };
}

/** Follows forward pointers, so that the later of two racing edits supersedes the earlier. */
function currentFormOf<A extends Assertion>(id: MemoryId, all: Draft<A>[]): Draft<A> | undefined {
  let draft = all.find(({ assertions }) => assertions.some((assertion) => assertion.id === id));
  while (draft?.end) draft = draft.end.by;
  return draft;
}

function idOf({ assertions }: Draft<Assertion>): MemoryId {
  return assertions.reduce((first, next) => (next.sequence < first.sequence ? next : first)).id;
}

function toSpan<A extends Assertion>(draft: Draft<A>): Span<A> {
  const { assertions, validFrom, end } = draft;
  return {
    id: idOf(draft),
    assertions,
    validFrom,
    validTo: end?.at ?? null,
    supersededBy: end ? idOf(end.by) : null,
    reason: end?.reason ?? null,
  };
}
