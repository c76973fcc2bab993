import type { ProfileId } from '#contracts';
import type { Namespace } from '#log';

/** What the guard found out about a request, and what its handler has to tell the audit trail. */
export interface Visit {
  /** The one that the caller was let into, even if another has taken its name since. */
  readonly namespace: Namespace | null;
  /** The profiles that it has asked for, by name. */
  readonly profiles: Map<string, ProfileId | null>;
  mayRead(profile: string): boolean;
}

/** By a request's path parameters, raw or validated: every handler has those in hand. */
export const visits = new WeakMap<object, Visit>();
