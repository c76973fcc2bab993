import { Inject, Injectable } from '@nestjs/common';
import type { DocumentId } from '#contracts';
import { gistOf, type Hits, passageToJudge, type QueryAnalysis, type Ranked } from '#domain';
import { type Reading, readingsOf } from '#domain';
import { Models, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { idsByKind, type ProfileHandle, type ProfileView } from '#store';
import type { Trace } from './trace.js';

export interface Case {
  readonly analysis: QueryAnalysis;
  readonly hits: Hits;
  readonly leading: readonly Ranked[];
}

/** Has a cross-encoder read the first results beside the query. */
@Injectable()
export class Judge {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly models: Models,
  ) {}

  /** A logit for each document. Null if there is nothing to reorder, or no model to do it. */
  async read(
    profile: ProfileHandle,
    { analysis, hits, leading }: Case,
    trace: Trace,
  ): Promise<Map<DocumentId, number> | null> {
    const reranker = leading.length > 1 ? this.models.reranker : null;
    if (!reranker) return null;
    const passages = await profile.read((view) =>
      passagesOf(view, readingsOf(leading, hits), analysis),
    );
    const logits = await trace.optional(
      'reranker',
      this.settings.ANNALS_CHANNEL_TIMEOUT_SECONDS,
      (signal) =>
        reranker.score(
          analysis.vectorText,
          passages.map(({ text }) => text),
          { signal },
        ),
    );
    return (
      logits &&
      new Map(
        passages.flatMap(({ standsFor }, at) =>
          standsFor.map((id) => [id, logits[at] ?? 0] as const),
        ),
      )
    );
  }
}

/** What has been erased since the index listed it has none. */
async function passagesOf(
  view: ProfileView,
  readings: readonly Reading[],
  analysis: QueryAnalysis,
): Promise<(Reading & { text: string })[]> {
  const { messageIds, memoryIds } = idsByKind(readings.map(({ document }) => document));
  const messages = (await view.messages.load(messageIds, 1)).withoutQuarantined();
  const memories = new Map((await view.memories.load(memoryIds)).map((span) => [span.id, span]));
  return readings.flatMap((reading) => {
    const { document } = reading;
    if (document.kind === 'message') {
      const message = messages.find(document.id);
      return message
        ? [
            {
              ...reading,
              text: passageToJudge(message.text, messages.before(message)[0]?.text, analysis),
            },
          ]
        : [];
    }
    const span = memories.get(document.id);
    if (!span) return [];
    const { content } = gistOf(span).wording.said;
    return [{ ...reading, text: passageToJudge(content, undefined, analysis) }];
  });
}
