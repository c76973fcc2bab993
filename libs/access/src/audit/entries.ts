import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Actor, AuditAction } from '#contracts';
import type { Key } from '#log';
import type { GuardedRequest } from '../guarded-request.js';

/** A session's id, or a message's, is the caller's own text even when it looks like one of these. */
const OWN_ID_IN_ROUTE: RegExp =
  /\/(memories|acts|consolidations|ingestions|keys|erasures|parked\/:profileId)\/:id\b/;

/** A row of the audit table, as it waits to be written. */
export interface Entry {
  readonly id: string;
  readonly namespace_id: string | null;
  readonly at: number;
  readonly actor: Actor;
  readonly key_id: string | null;
  readonly subject_hash: string | null;
  readonly action: AuditAction;
  readonly method: string;
  readonly route: string;
  readonly profile_id: string | null;
  /** Never stored: it finds the id of a profile that the request was refused before it got to. */
  readonly name_hash: string | null;
  readonly target_id: string | null;
  readonly result_id: string | null;
  readonly status: number | null;
  count: number;
}

export function subjectHash(key: Key, subject: string): string {
  return key.hash('subject', subject);
}

/** For the trail of the namespace that the request named: an entry for each profile that it asked for. */
export function namespaceEntries(guarded: GuardedRequest, status: number | null): Entry[] {
  const { namespace, caller, asked, profiles } = guarded;
  if (!namespace) return [];
  const entry = { ...entryOf(guarded, status, namespace.key), namespace_id: namespace.id };
  const { profile } = asked.names;
  // Else a stranger could fill the table by making up names.
  if (profile === undefined || caller.actor === 'anonymous') return [entry];
  return [...new Set([profile, ...profiles.keys()])].map((name, index) => ({
    ...entry,
    id: index === 0 ? entry.id : randomUUID(),
    profile_id: profiles.get(name) ?? null,
    name_hash: profiles.get(name) ? null : namespace.key.hash('profile', name),
  }));
}

/** What names no namespace, and a namespace's erasure, which takes its own trail with it. */
export function isDeploymentWide({ namespace, asked: { rule } }: GuardedRequest): boolean {
  return !namespace || (rule.over === 'namespace' && rule.action === 'erase');
}

export function deploymentEntry(
  guarded: GuardedRequest,
  status: number | null,
  key: Key | null,
): Entry {
  const entry = entryOf(guarded, status, key);
  const { namespace } = guarded;
  if (!namespace) return entry;
  // The same id each time, so that its end replaces its beginning, but not the namespace's entry's.
  const id = `${entry.id.slice(0, 24)}${namespace.id.slice(24)}`;
  return { ...entry, id, target_id: namespace.id };
}

function entryOf(guarded: GuardedRequest, status: number | null, key: Key | null): Entry {
  const { id, at, caller, asked, resultId } = guarded;
  const { method, route, rule, names } = asked;
  const ownId = (given: string | undefined): string | null =>
    caller.actor === 'anonymous' ? null : (z.guid().safeParse(given).data ?? null);
  return {
    id,
    namespace_id: null,
    at,
    actor: caller.actor,
    key_id: caller.keyId ?? null,
    subject_hash: key && caller.subject !== undefined ? subjectHash(key, caller.subject) : null,
    action: rule.action,
    method,
    route: route.replaceAll(/:(\w+)/g, '{$1}'),
    profile_id: ownId(names.profileId),
    name_hash: null,
    // An id that was not found may be anything, such as the caller's own for a message.
    target_id: OWN_ID_IN_ROUTE.test(route) && status !== 404 ? ownId(names.id) : null,
    result_id: resultId,
    status,
    count: 1,
  };
}
