import { type Context, createContext, use } from 'react';
import type { Identity, KeyScope } from '#contracts';

/** What is worth offering. The server decides what is allowed. */
export interface Access {
  readonly hasKey: boolean;
  readonly isOperator: boolean;
  readonly mayRead: boolean;
  readonly mayWrite: boolean;
  /** Whether it may ask about a whole namespace. */
  readonly mayOversee: boolean;
  readonly namespace: string | null;
  /** Null for all. */
  readonly profiles: readonly string[] | null;
}

/** A token's reach is not known ahead, so it is offered everything and told when it is refused. */
export function accessOf({ actor, key }: Identity): Access {
  const has = (scope: KeyScope): boolean =>
    !key || key.scopes.includes(scope) || key.scopes.includes('admin');
  return {
    hasKey: actor !== 'local',
    isOperator: actor === 'local' || actor === 'admin',
    mayRead: has('read'),
    mayWrite: has('write'),
    mayOversee: has('admin') && !key?.profiles,
    namespace: key?.namespace ?? null,
    profiles: key?.profiles ?? null,
  };
}

export const AccessContext: Context<Access> = createContext(
  accessOf({ actor: 'anonymous', key: null }),
);

export function useAccess(): Access {
  return use(AccessContext);
}
