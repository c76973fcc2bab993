import type { LifecycleSettings, MemoryType } from '#contracts';
import { DAY_MS } from '../time/moment.js';
import { type Gist, gistOf, renewedAtOf } from '../write/memory/describe-memory.js';
import type { MemorySpan } from '../write/memory/recorded-assertion.js';
import { daysToFade, USUAL_HALF_LIVES } from './strength.js';

/** Further apart than any two times. */
const TIER: number = 1e15;

/** A conversation's event leaves its message in recall when it goes. One given to `remember` does not. */
export type Fading = 'said' | 'remembered';

/** What decides when a memory is archived. No setting enters it, so that it can be indexed. */
export interface Keeping {
  readonly type: MemoryType;
  readonly importance: number;
  readonly renewedAt: number;
  readonly recordedAt: number;
  /** Null if it is never archived for being weak. */
  readonly fades: Fading | null;
  /** Over a budget, the lowest goes first. Null if it never goes. */
  readonly rank: number | null;
}

export function keepingOf(span: MemorySpan, gist: Gist = gistOf(span)): Keeping {
  const { wording, sayings, latest, importance, recordedAt } = gist;
  const {
    origin,
    classification: { type, exclusive },
  } = wording.said;
  const renewedAt = renewedAtOf(span, gist);
  const isPinned = sayings.some(({ pinned }) => pinned);
  const isSpared = span.standing?.isSpared ?? false;
  const isHumans = origin !== 'assistant' && origin !== 'tool' && origin !== 'derived';

  const tier =
    isSpared || (isHumans && type === 'instruction')
      ? 2
      : isHumans && type === 'fact' && exclusive
        ? 1
        : 0;
  const isPassing = type === 'event' || origin === 'assistant' || origin === 'tool';
  // Importance is worth up to two half-lives, and each doubling of the times it was said, half of one.
  const halfLives = 2 * importance + Math.log2(sayings.length) / 2;
  const worth = halfLives * USUAL_HALF_LIVES[isPassing ? 'event' : 'fact'] * DAY_MS;

  const mayFade = type === 'event' && !isPinned && !isSpared && latest.expiresAt === null;
  const fading = sayings.some((saying) => saying.origin === 'remembered') ? 'remembered' : 'said';
  return {
    type,
    importance,
    renewedAt,
    recordedAt,
    fades: mayFade ? fading : null,
    rank: isPinned ? null : Math.round(tier * TIER + renewedAt + worth),
  };
}

/** An event is weak once `lifeMs` has passed from the day on which it was renewed, and `graceMs` in the store. */
export interface FadeRule {
  readonly kinds: readonly Fading[];
  readonly lifeMs: number;
  readonly graceMs: number;
}

export function fadeRuleOf({
  archiveBelow,
  archiveRemembered,
  graceDays,
  halfLifeDays,
}: LifecycleSettings): FadeRule {
  const days = daysToFade(archiveBelow, halfLifeDays);
  return {
    kinds: days === null ? [] : archiveRemembered ? ['said', 'remembered'] : ['said'],
    lifeMs: (days ?? 0) * DAY_MS,
    graceMs: Math.round(graceDays * DAY_MS),
  };
}

/** What was renewed before this is weak at `now`. */
export function weakBefore({ lifeMs }: FadeRule, now: number): number {
  return (Math.floor(now / DAY_MS) + 1) * DAY_MS - lifeMs;
}
