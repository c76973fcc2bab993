import type { Transport } from '../http/transport.js';
import type { ProfileClient } from '../routes/profile.js';
import type { Said } from './turns/said.js';

/** A tool called `list` or `update` may be the agent's own, so only those that Annals gave count. */
const given = new WeakMap<Transport, Set<string>>();

export function noteOwnTools({ routes }: ProfileClient, names: readonly string[]): void {
  given.set(routes.transport, new Set([...(given.get(routes.transport) ?? []), ...names]));
}

/** Stored, a model's calls to memory would come back in every like recall, and outlive a `forget`. */
export function withoutOwnTools({ routes }: ProfileClient, messages: readonly Said[]): Said[] {
  const names = given.get(routes.transport);
  const isOwn = new Map<string, boolean>();
  return messages.filter((message) => {
    const call = message.tool_calls?.[0];
    const id = call?.id ?? message.tool_call_id;
    if (call) isOwn.set(call.id, names?.has(call.function.name) ?? false);
    return id === undefined || !isOwn.get(id);
  });
}
