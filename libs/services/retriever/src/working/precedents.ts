import { Injectable } from '@nestjs/common';
import { type Filter, MessageId, type NamespaceSettings, RecallRequest } from '#contracts';
import {
  callText,
  formatMoment,
  groupBy,
  type Precedent,
  precedentsOf,
  servable,
  standingFailure,
  triesIn,
  type Try,
} from '#domain';
import type { NamedProfile } from '#http';
import type { ProfileView } from '#store';
import { type Conversation, hasFailed, readIfConsenting } from '#working';
import { Finder } from '../finder.js';
import type { Trace } from '../trace.js';
import { unlessErased } from '../unless-erased.js';

const CALLS_FOUND: number = 5;
const TURNS_AFTER: number = 30;

interface Search {
  readonly profiles: readonly NamedProfile[];
  readonly settings: NamespaceSettings;
  readonly filter: Filter;
  readonly sessionId: string | undefined;
  readonly trace: Trace;
}

type Stored = Precedent & { readonly session: string };

/** Stuck detection: finds the earlier failures of the call that has just failed. */
@Injectable()
export class Precedents {
  constructor(private readonly finder: Finder) {}

  /** Those of this conversation, and those that are stored. None unless the agent is stuck. */
  async find(conversation: Conversation, search: Search): Promise<Precedent[]> {
    const tries = triesOf(conversation);
    const failed = standingFailure(tries);
    if (!failed) return [];
    const own = precedentsOf(failed, tries);
    const present = own.pop()?.worked.map(callText) ?? [];
    const stored = (
      await Promise.all(search.profiles.map((each) => this.storedIn(each, failed, search)))
    ).flat();
    // The conversation may have been ingested as far as this very failure.
    const copy = stored.findLast(
      ({ session, worked }) =>
        (search.sessionId ?? session) === session &&
        worked.every((each, at) => callText(each) === present[at]),
    );
    return [...own.reverse(), ...stored.filter((each) => each !== copy)];
  }

  private async storedIn(
    { profile }: NamedProfile,
    failed: Try,
    { settings, filter, trace }: Search,
  ): Promise<Stored[]> {
    if (!profile) return [];
    const query = `Called ${callText(failed)}`;
    const request = {
      ...RecallRequest.parse({ query, limit: CALLS_FOUND, thinkingLevel: 'low' }),
      filter: { ...filter, types: ['message' as const] },
    };
    const reference = { at: Date.now(), offsetMinutes: 0 };
    const findings = await unlessErased(
      this.finder.find(profile, { request, reference, namespace: settings, trace }),
    );
    const ids = findings?.found.map(({ id }) => MessageId.parse(id)) ?? [];
    return (
      (await readIfConsenting(profile, settings, (view) => following(view, ids, failed))) ?? []
    );
  }
}

/** What came of this call, where one of these messages made it. */
async function following(view: ProfileView, ids: MessageId[], call: Try): Promise<Stored[]> {
  const loaded = await view.messages.load(ids);
  const calls = ids
    .flatMap((id) => loaded.find(id) ?? [])
    .filter(({ origin, text }) => origin === 'assistant' && text.includes(`Called ${call.tool}(`));
  const nameOf = await view.sessions.namesOf(calls.map(({ sessionId }) => sessionId));
  const found: Stored[] = [];
  for (const [sessionId, made] of groupBy(calls, (each) => each.sessionId)) {
    const positions = made.flatMap(({ position }) =>
      Array.from({ length: TURNS_AFTER }, (_, after) => position + after),
    );
    const turns = (await view.messages.at(sessionId, positions)).map((message) => {
      const text = servable(message) ?? '';
      // A format's own mark of failure is not stored, and the same words are as good.
      return { ...message, text: text === call.failure ? `Error: ${text}` : text };
    });
    const about = { session: nameOf(sessionId), date: formatMoment(made[0].said).slice(0, 10) };
    for (const { failed, worked } of precedentsOf(call, triesIn(turns))) {
      const isSame = failed.failure === `Error: ${call.failure ?? ''}`;
      found.push({ failed: isSame ? call : failed, worked, ...about });
    }
  }
  return found;
}

/** The calls that have been answered. */
function triesOf({ entries }: Conversation): Try[] {
  const open = new Map<string, Omit<Try, 'failure'>>();
  return entries.flatMap(({ calls, results }) => {
    for (const { id, name, arguments: given } of calls)
      open.set(id, { tool: name, arguments: given });
    return results.flatMap((result) => {
      const call = open.get(result.id);
      return call ? { ...call, failure: hasFailed(result) ? result.text : null } : [];
    });
  });
}
