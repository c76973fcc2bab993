import { Inject, Injectable } from '@nestjs/common';
import type { Policy } from '#contracts';
import { bothEnds, cleanText, type Remark, standaloneQuery } from '#domain';
import { dataBlock, reachesBound } from '#models';
import { Models, SETTINGS } from '#runtime';
import { screen } from '#screen';
import type { Settings } from '#settings';
import type { Conversation } from '#working';
import { MAX_REWRITTEN, rewritePrompt } from '../model/rewrite.prompt.js';
import type { Trace } from '../trace.js';

const EARLIER_TURNS: number = 6;
/** Wider than what is kept of a turn, so that a secret which the cut would part is found first. */
const SCREENED_LENGTH: number = 20_000;

/** Makes of the last turn a query that stands alone. */
@Injectable()
export class QueryWriter {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly models: Models,
  ) {}

  /** Empty if nothing has been said in words. */
  async write(
    conversation: Conversation,
    { policy, mayUseModel }: { policy: Policy; mayUseModel: boolean },
    trace: Trace,
  ): Promise<string> {
    const remarks = await Promise.all(
      latestRemarksOf(conversation).map(async ({ isByPerson, text }) => ({
        isByPerson,
        text: bothEnds((await screen(bothEnds(text, SCREENED_LENGTH), policy)).text),
      })),
    );
    const last = remarks.pop()?.text ?? '';
    const written = mayUseModel && remarks.length > 0 && (await this.ask(last, remarks, trace));
    return written || standaloneQuery(last, remarks);
  }

  private async ask(last: string, earlier: readonly Remark[], trace: Trace): Promise<string> {
    const model = this.models.query;
    if (!model) return '';
    const rows = earlier.map((r) => ({ from: r.isByPerson ? 'user' : 'assistant', text: r.text }));
    const input = [dataBlock('earlier', rows), dataBlock('last', [last])].join('\n');
    const asked = await trace.optional(
      'rewrite',
      this.settings.ANNALS_CHANNEL_TIMEOUT_SECONDS,
      (signal) => model.ask(rewritePrompt, input, signal),
    );
    if (asked) trace.spend(asked.usage);
    const query = cleanText(asked?.reply.query ?? '').trim();
    return reachesBound(query, MAX_REWRITTEN) ? '' : query;
  }
}

/** Up to the last thing that a person said, or with nobody speaking, the last of all. */
function latestRemarksOf({ entries }: Conversation): Remark[] {
  const remarks = entries
    .flatMap(({ parts }) => parts)
    .filter(({ origin }) => origin === 'human' || origin === 'assistant')
    .map(({ origin, text }) => ({ isByPerson: origin === 'human', text }));
  const end = remarks.findLastIndex(({ isByPerson }) => isByPerson) + 1 || remarks.length;
  return remarks.slice(Math.max(0, end - 1 - EARLIER_TURNS), end);
}
