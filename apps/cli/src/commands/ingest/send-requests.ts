import { Presets, SingleBar } from 'cli-progress';
import { Ingestion } from '#contracts';
import type { Settings } from '#settings';
import { type Entry, Tails } from '#transcripts';
import { inHalves, isTooMuch, OVERLAP, packed } from '#wire';
import { type Client, CommandError, profileRoute } from '../../client/client.js';
import { harmless } from '../../print/text.js';
import type { Owner } from './file-options.js';
import { untilEnded } from './follow.js';

const BAR: string = '{bar} {percentage}% · {value}/{total} messages · {duration_formatted}';
export const RESUME: string =
  'What came before it is stored. Run this again to go on: nothing is doubled.';

interface Begun {
  readonly route: string;
  readonly ingestion: Ingestion;
  readonly size: number;
  readonly overlap: { readonly messages: number; readonly skipped: number };
}

/**
 * Keeps no record of what it has sent, which an erasure or a restore would make wrong. The server
 * knows each message that comes again, so a second run goes on where the first was stopped.
 */
export class Sender {
  private readonly begun: Begun[] = [];
  private readonly tails = new Tails();

  constructor(
    private readonly client: Client,
    private readonly settings: Settings,
    /** How many messages there are, if progress is to be shown. */
    private readonly total: number | null,
  ) {}

  async sendAll(entries: AsyncIterable<Entry>, chosen: Owner): Promise<void> {
    const { ANNALS_MAX_MESSAGES: most, ANNALS_MAX_REQUEST_BYTES: bytes } = this.settings;
    const messages = most > 2 * OVERLAP ? most - OVERLAP : most;
    for await (const run of packed(entries, { messages, bytes }))
      await inHalves(run, (part) => this.send(part, chosen));
  }

  /** Sends them, and waits until they have become memories. */
  async ingestAll(entries: AsyncIterable<Entry>, chosen: Owner): Promise<Ingestion[]> {
    const bar = this.total
      ? new SingleBar({ format: BAR, noTTYOutput: true }, Presets.shades_classic)
      : null;
    bar?.start(this.total ?? 0, 0);
    try {
      await this.sendAll(entries, chosen);
      const ended: Ingestion[] = [];
      let done = 0;
      for (const { route, ingestion: begun, size, overlap } of this.begun) {
        const ingestion = await untilEnded(this.client, begun, {
          route: `${route}/ingestions/${begun.id}`,
          onProgress: (progress) => bar?.update(done + Math.floor(progress * size)),
        });
        const { accepted, duplicates, skipped } = ingestion.messages;
        const own = {
          duplicates: duplicates - overlap.messages,
          skipped: skipped - overlap.skipped,
        };
        ended.push({ ...ingestion, messages: { accepted, ...own } });
        bar?.update((done += size));
      }
      return ended;
    } finally {
      bar?.stop();
    }
  }

  private async send(run: readonly Entry[], chosen: Owner, mayOverlap = true): Promise<void> {
    const [first] = run;
    if (!first) return;
    const { namespace, profile, ...envelope } = first.conversation;
    const route = profileRoute({ namespace, profile, ...chosen });
    const fits = run.length + OVERLAP <= this.settings.ANNALS_MAX_MESSAGES;
    const before = fits && mayOverlap ? this.tails.before(first.conversation, run) : [];
    const sent = [...before, ...run];
    const body = { ...envelope, gather: false, messages: sent.map(({ message }) => message) };
    try {
      const ingestion = await this.client.post(`${route}/ingest`, Ingestion, body);
      const skipped = before.reduce((sum, each) => sum + each.skipped, 0);
      this.begun.push({
        route,
        ingestion,
        size: run.length,
        overlap: { messages: before.length, skipped },
      });
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      if (isTooMuch(error) && run.length === 1 && before.length > 0)
        return this.send(run, chosen, false);
      const { place } = sent[Number(/^messages\[(\d+)]/.exec(error.message)?.[1])] ?? first;
      const resume = this.begun.length > 0 ? `\n${RESUME}` : '';
      throw new CommandError(harmless(`${place}: ${error.message}${resume}`));
    }
    this.tails.sent(first.conversation, run);
  }
}
