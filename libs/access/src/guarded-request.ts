import { randomUUID } from 'node:crypto';
import type { ProfileId } from '#contracts';
import type { Visit } from '#http';
import type { Namespace } from '#log';
import { type Caller, refusalOf } from './caller.js';
import type { Rule } from './route-rule.js';

const READING = { over: 'profile', scopes: ['read', 'admin'] } as const;

export interface Asked {
  readonly method: string;
  readonly route: string;
  readonly rule: Rule;
  readonly names: { readonly profile?: string; readonly profileId?: string; readonly id?: string };
}

/** One request, from the guard's first look at it to its audit record. */
export class GuardedRequest implements Visit {
  readonly id: string = randomUUID();
  readonly at: number = Date.now();
  readonly profiles = new Map<string, ProfileId | null>();
  /** Whether the audit trail has it as begun. */
  isAnnounced = false;
  resultId: string | null = null;

  constructor(
    readonly asked: Asked,
    readonly caller: Caller,
    readonly namespace: Namespace | null,
  ) {}

  mayRead(profile: string): boolean {
    return refusalOf(this.caller, READING, profile) === null;
  }
}
