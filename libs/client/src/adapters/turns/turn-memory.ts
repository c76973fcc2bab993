import { sleep } from '../../http/time.js';
import type { CallOptions } from '../../http/transport.js';
import type { ProfileClient } from '../../routes/profile.js';
import type { Recall, RecallRequest } from '../../types.js';
import { callHook, type Forgiving, report } from '../carry-on.js';
import { withoutOwnTools } from '../own-tools.js';
import { queryFrom } from '../query.js';
import { type Envelope, Outbox } from './outbox.js';
import { Recent } from './recent.js';
import type { Said } from './said.js';

const TIMEOUT_MS: number = 2000;
const SUMMARY_TOKENS: number = 400;
const MOST_OPEN_TURNS: number = 32;

type RecallFields = Omit<RecallRequest, 'query' | 'block' | 'answer' | 'sessionId'>;

export interface MemoryOptions extends Envelope, Forgiving<'recall' | 'save'> {
  /** The fields of the recall that is made for each turn, or false to bring nothing in. */
  readonly recall?: false | RecallFields;
  /** For the profile's standing instructions and key facts: 400 by default, and 0 for none. */
  readonly summaryTokens?: number;
  /** False stores nothing. */
  readonly save?: boolean;
  /** How long the agent waits for the recall, and again for the save: 2,000 by default. */
  readonly timeoutMs?: number;
  /** Is told what was brought in. Its `id` takes feedback. */
  readonly onRecall?: (recall: Recall) => unknown;
}

export interface OpenTurn {
  /** Marked text to put before the user's last words. Empty if there is none. */
  readonly block: string;
  /** Saves the prompt and the reply, at its first call. It never rejects. */
  end(reply: readonly Said[]): Promise<void>;
}

/** What happens around a call to a model, whatever the framework. */
export class TurnMemory {
  private readonly blocks = new Recent<string | null>(MOST_OPEN_TURNS);

  constructor(
    private readonly profile: ProfileClient,
    private readonly options: MemoryOptions,
  ) {}

  async begin(prompt: readonly Said[], signal?: AbortSignal, after?: string): Promise<OpenTurn> {
    const { sessionId, speaker, metadata, save = true, timeoutMs = TIMEOUT_MS } = this.options;
    const block = await this.blockFor(prompt, signal);
    let hasEnded = !save;
    const end = async (reply: readonly Said[]): Promise<void> => {
      if (hasEnded) return;
      hasEnded = true;
      const saving = Outbox.of(this.profile, sessionId).save(
        {
          prompt: withoutOwnTools(this.profile, prompt),
          reply: withoutOwnTools(this.profile, reply),
          after,
        },
        { sessionId, speaker, metadata },
        (error) => {
          report(this.options, error, 'save');
        },
      );
      // A server that has just failed is not waited for a second time.
      if (block === null) return;
      const waiting = new AbortController();
      await Promise.race([saving, sleep(timeoutMs, waiting.signal)]);
      waiting.abort();
    };
    return { block: block ?? '', end };
  }

  /** Null if Annals failed. The steps of a tool loop share one recall, so their prompts stay alike. */
  private async blockFor(prompt: readonly Said[], signal?: AbortSignal): Promise<string | null> {
    const asked = prompt.findLast(({ role }) => role === 'user');
    if (asked?.content === undefined) return '';
    const query = queryFrom(asked.content);
    const known = asked === prompt.at(-1) ? undefined : this.blocks.get(query);
    const block = known === undefined ? await this.remind(query, signal) : known;
    this.blocks.set(query, block);
    return block;
  }

  private async remind(query: string, signal?: AbortSignal): Promise<string | null> {
    const { recall: fields, timeoutMs = TIMEOUT_MS } = this.options;
    if (fields === false) return '';
    const call = { signal, timeoutMs, retries: 0 };
    const outcomes = await Promise.allSettled([
      this.summary(fields ?? {}, call),
      this.recall(query, fields ?? {}, call),
    ]);
    const failure = outcomes.find((outcome) => outcome.status === 'rejected');
    // The framework tells of an abort, in its own way.
    if (failure && !signal?.aborted) report(this.options, failure.reason, 'recall');
    const blocks = outcomes.flatMap((outcome) =>
      outcome.status === 'fulfilled' && outcome.value ? [outcome.value] : [],
    );
    return failure && blocks.length === 0 ? null : blocks.join('\n');
  }

  /** No query finds "answer in German". A summary cannot be narrowed, so a narrowed recall has none. */
  private async summary(fields: RecallFields, call: CallOptions): Promise<string | undefined> {
    const { sessionId, summaryTokens: maxTokens = SUMMARY_TOKENS } = this.options;
    const { include, filter, asOf, knownAt } = fields;
    if (maxTokens === 0 || (filter ?? asOf ?? knownAt) !== undefined) return undefined;
    return (await this.profile.summary({ ...call, sessionId, include, maxTokens, block: true }))
      .block;
  }

  private async recall(
    query: string,
    fields: RecallFields,
    call: CallOptions,
  ): Promise<string | undefined> {
    const { sessionId, onRecall } = this.options;
    // A deeper level asks the server's language model, which an agent cannot wait for at each turn.
    const request = { thinkingLevel: 'low', ...fields, ...call, sessionId, block: true } as const;
    const recall = await this.profile.recall(query, request);
    callHook(() => onRecall?.(recall));
    return recall.results.length === 0 ? undefined : recall.block;
  }
}
