import { createHash } from 'node:crypto';
import type { Policy } from '#contracts';
import { cleanText, digestOf, isDigestOfFailure, isFailure, servable } from '#domain';
import { screen } from '#screen';
import type { ProfileView } from '#store';
import { isDigest, type ToolResult, wrapInjected } from '#transcripts';
import type { Conversation, Entry } from './conversation.js';

const RESULTS_A_PAGE: number = 20;
const SAMPLE_LENGTH: number = 200;

export interface Shrinking {
  /** Results with more characters than this are digested. */
  readonly over: number;
  /** How many of them a digest quotes. */
  readonly characters: number;
}

/** Puts digests in place of large tool results. */
export class Digester {
  private readonly pointers = new Map<string, string>();

  constructor(
    private readonly conversation: Conversation,
    private readonly session: string,
    private readonly policy: Policy,
  ) {}

  /** The entry itself if it has no such result, or one that its format lets nobody rewrite. */
  async shrink(entry: Entry, { over, characters }: Shrinking): Promise<Entry> {
    const digests = new Map<string, string>();
    for (const result of entry.results) {
      if (result.text.length <= over || isDigest(result.text)) continue;
      const pointer = await this.pointerTo(result, entry);
      const digest = wrapInjected(
        digestOf({ text: result.text, isFailure: hasFailed(result), pointer }, characters),
      );
      if (digest.length < result.text.length) digests.set(result.id, digest);
    }
    if (digests.size === 0) return entry;
    const shrunk = this.conversation.rewritten(entry, entry.withResults(digests));
    return shrunk.text.length < entry.text.length ? shrunk : entry;
  }

  /** Made of the text as it is stored, so it holds whether that has happened already or is yet to. */
  private async pointerTo(result: ToolResult, { parts }: Entry): Promise<string> {
    const sample = cleanText(result.text).slice(0, SAMPLE_LENGTH);
    const own = parts.filter(({ origin }) => origin === 'tool');
    const whole = (own.find(({ text }) => text.includes(sample)) ?? own[0])?.text ?? '';
    const hash = this.pointers.get(whole) ?? hashOf((await screen(whole, this.policy)).text);
    this.pointers.set(whole, hash);
    return `sessions/${encodeURIComponent(this.session)}/results/${hash}`;
  }
}

export function hasFailed({ isError, text, name }: ToolResult): boolean {
  if (isDigest(text)) return isError || isDigestOfFailure(text);
  return isError || isFailure(text, name);
}

/** The stored result that a digest points to, less what is quarantined or forgotten. */
export async function wholeResult(
  view: ProfileView,
  session: string,
  hash: string,
): Promise<string | null> {
  const stored = await view.sessions.named(session);
  for (let end = stored?.length; stored && end !== undefined;) {
    const page = await view.messages.resultsBefore(stored.id, end, RESULTS_A_PAGE);
    const found = page.find(({ text }) => hashOf(text) === hash);
    if (found) return servable(found);
    end = page.at(-1)?.position;
  }
  return null;
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}
