import { Inject, Injectable } from '@nestjs/common';
import { type Context, type ContextRequest, DEFAULT_SESSION } from '#contracts';
import { describePrecedents, LEVELS, withOpeningGoal } from '#domain';
import type { NamedProfile } from '#http';
import type { Namespace } from '#log';
import { LOGGER } from '#runtime';
import { screen } from '#screen';
import { type Logger, Metrics } from '#telemetry';
import {
  consents,
  type Conversation,
  Digester,
  NoteTaker,
  readIfConsenting,
  summaryIn,
  summaryTokens,
  Window,
} from '#working';
import { Retriever } from '../retriever.js';
import { Trace } from '../trace.js';
import { newsAmong, withoutEchoes } from './news.js';
import { packContext } from './pack-context.js';
import { Precedents } from './precedents.js';
import { QueryWriter } from './query-writer.js';
import { scratchpadIn } from './scratchpad.js';
import { shelvesOf } from './shelves.js';

/** Of the budget: a last result that would leave a summary less is digested. */
const WANTED_SHARE: number = 0.25;
/** More than go in, since some will be outdated or among the messages. */
const RESULTS = { asked: 20, used: 10 } as const;
const PLAIN = { minScore: 0, answer: false, explain: false, block: false } as const;

@Injectable()
export class ContextBuilder {
  constructor(
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly metrics: Metrics,
    private readonly retriever: Retriever,
    private readonly queries: QueryWriter,
    private readonly precedents: Precedents,
  ) {}

  async build(
    profiles: readonly [NamedProfile, ...NamedProfile[]],
    conversation: Conversation,
    request: ContextRequest,
    tenant: Namespace,
  ): Promise<Context> {
    const { maxTokens, sessionId, speaker, filter, include, thinkingLevel = 'medium' } = request;
    const [{ profile }] = profiles;
    const { settings } = tenant;
    const { policy } = settings;
    const carried = summaryIn(conversation.sent);
    const session = sessionId ?? carried?.session ?? DEFAULT_SESSION;
    const wanted = carried ? Math.min(summaryTokens(carried), maxTokens * WANTED_SHARE) : 0;
    const digester = new Digester(conversation, session, policy);
    const window = await Window.open(conversation, digester, maxTokens, wanted);

    const trace = new Trace(this.metrics, this.logger);
    const taker = new NoteTaker(conversation, { profile, settings, session, speaker });
    const mayUseModel =
      LEVELS[thinkingLevel].usesLanguageModel && (await consents(profile, settings));
    const query = await this.queries.write(conversation, { policy, mayUseModel }, trace);
    const asked = { query, filter, include, sessionId, thinkingLevel, limit: RESULTS.asked };
    // With no words to go by, a recall of nobody still gives an id that takes feedback.
    const searched: typeof profiles = query ? profiles : [{ ...profiles[0], profile: null }];
    const [recall, shelf, scratchpad, precedents, notes] = await Promise.all([
      this.retriever.recall(searched, { ...PLAIN, ...asked }, tenant, trace.usage),
      shelvesOf(profiles, settings, ['instruction', 'fact'], filter),
      readIfConsenting(profile, settings, (view) => scratchpadIn(view, session)),
      this.precedents.find(conversation, { profiles, settings, filter, sessionId, trace }),
      // The session `default` is where unrelated conversations end up, so it is read only if it is named.
      carried || sessionId === undefined
        ? taker.stillTrue(carried?.notes ?? [])
        : taker.ofUnsent().then((unsent) => withOpeningGoal(unsent)),
    ]);

    const lines = describePrecedents(precedents);
    const news = newsAmong(recall.results, conversation.entries);
    const material = {
      instructions: shelf('instruction'),
      facts: shelf('fact'),
      scratchpad: scratchpad ?? '',
      precedents: await Promise.all(lines.map(async (line) => (await screen(line, policy)).text)),
      results: (await withoutEchoes(news, profiles, settings)).slice(0, RESULTS.used),
    };
    const packed = await packContext(window, material, { session, notes }, taker);
    const degraded = [...new Set([...(recall.degraded ?? []), ...trace.degraded])].sort();
    return {
      ...packed,
      query,
      recallId: recall.id,
      stuck: precedents.length > 0,
      ...(degraded.length > 0 && { degraded }),
    };
  }
}
