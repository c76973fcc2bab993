import type { CalendarDate, Classification, MemoryId, Origin } from '#contracts';

/** What a statement says about its topic. */
export type Claim = Pick<
  Classification,
  'value' | 'stance' | 'exclusive' | 'replaces' | 'corrects'
>;

/** One occasion on which something was said, as far as the fold needs to know it. */
export interface Assertion extends Claim {
  readonly id: MemoryId;
  /** The order of recording. It picks a span's id, and decides nothing else. */
  readonly sequence: number;
  readonly trust: number;
  readonly saidAt: number;
  readonly heldFrom: number | null;
  /** Its message's position in the session, with its place in that message as the fraction. */
  readonly position: number;
  /** The memory that a caller edited to make this one. */
  readonly amends: MemoryId | null;
}

/** Assertions with one key form one version chain. Events and tasks keep to their own kind. */
export function chainKey({
  type,
  subject,
  topicKey,
}: Pick<Classification, 'type' | 'subject' | 'topicKey'>): string {
  const kind = type === 'instruction' ? 'fact' : type;
  return JSON.stringify([kind, subject.toLowerCase(), topicKey]);
}

/** An event conflicts with nothing, and repeats only what happened on the same `date`. */
export function claimOf(classification: Classification, date: CalendarDate): Claim {
  const { type, value, stance, exclusive, replaces, corrects } = classification;
  if (type !== 'event') return { value, stance, exclusive, replaces, corrects };
  return {
    value: JSON.stringify([value, stance, date]),
    stance: 'affirms',
    exclusive: false,
    replaces: null,
    corrects: false,
  };
}

/** False when it can only touch assertions of its own value, so the rest need not be loaded. */
export function reachesOtherValues(assertion: Claim & Pick<Assertion, 'amends'>): boolean {
  const { exclusive, value, replaces, amends } = assertion;
  return exclusive || value === null || replaces !== null || amends !== null;
}

const TRUST: Record<Origin, number> = {
  tool: 0,
  assistant: 1,
  derived: 1,
  imported: 2,
  human: 2,
  remembered: 2,
};
const PINNED_TRUST: number = 3;

export function trustOf(origin: Origin, pinned: boolean): number {
  return pinned ? PINNED_TRUST : TRUST[origin];
}
