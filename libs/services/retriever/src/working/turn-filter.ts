import { Inject, Injectable } from '@nestjs/common';
import type { Policy } from '#contracts';
import { bothEnds, type Criterion, meetCriterion, readCriterion } from '#domain';
import { dataBlock, inBatches } from '#models';
import { LOGGER, Models, SETTINGS } from '#runtime';
import { screen } from '#screen';
import type { Settings } from '#settings';
import { type Logger, Metrics } from '#telemetry';
import type { Entry } from '#working';
import { EXCHANGES_A_CALL, filterPrompt } from '../model/filter.prompt.js';
import { Trace } from '../trace.js';

/** Older exchanges are judged by their words alone. */
const MAX_READ: number = 200;
const SCREENED_LENGTH: number = 8000;
const SHOWN_LENGTH: number = 600;

/** Judges exchanges against a criterion: by a language model, or else by their words and vectors. */
@Injectable()
export class TurnFilter {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly metrics: Metrics,
    private readonly models: Models,
  ) {}

  /** The messages that go. */
  async rejected(
    exchanges: readonly Entry[][],
    written: string,
    { policy, mayUseModel }: { policy: Policy; mayUseModel: boolean },
  ): Promise<Entry[]> {
    const screened = async (text: string): Promise<string> =>
      (await screen(bothEnds(text, SCREENED_LENGTH), policy)).text;
    const criterion = readCriterion(await screened(written));
    const texts = exchanges.map((entries) => bothEnds(textOf(entries), SCREENED_LENGTH));
    const older = texts.slice(0, mayUseModel ? -MAX_READ : undefined);
    const latest = await Promise.all(texts.slice(older.length).map(screened));
    const stays = [
      ...meetCriterion(criterion, older, []),
      ...(latest.length > 0 ? await this.judge(criterion, latest) : []),
    ];
    return exchanges.filter((_, at) => !stays[at]).flat();
  }

  private async judge(criterion: Criterion, texts: readonly string[]): Promise<boolean[]> {
    const trace = new Trace(this.metrics, this.logger);
    const shown = texts.map((text) => bothEnds(text, SHOWN_LENGTH));
    const seconds = this.settings.ANNALS_LLM_TIMEOUT_SECONDS;
    const about = await trace.optional('filter', seconds, (signal) =>
      this.askModel(criterion.topic, shown, signal),
    );
    if (about) return texts.map((_, at) => about.has(at + 1) !== criterion.excludes);
    const [topic, ...vectors] =
      (await trace.optional('vector', seconds, (signal) =>
        this.models.embedder.embed([criterion.topic, ...shown], { urgent: true, signal }),
      )) ?? [];
    const similarities = vectors.map((vector) =>
      vector.reduce((sum, value, at) => sum + value * (topic?.[at] ?? 0), 0),
    );
    return meetCriterion(criterion, texts, similarities);
  }

  private async askModel(
    topic: string,
    texts: readonly string[],
    signal: AbortSignal,
  ): Promise<Set<number> | null> {
    const model = this.models.query;
    if (!model) return null;
    const rows = texts.map((text, at) => ({ number: at + 1, text }));
    const limits = { items: EXCHANGES_A_CALL, characters: 12_000 };
    const answers = inBatches(rows, limits, ({ text }) => text.length).map(async (batch) => {
      const input = [dataBlock('topic', [topic]), dataBlock('exchanges', batch)].join('\n');
      const { reply } = await model.ask(filterPrompt, input, signal);
      return batch.map(({ number }) => number).filter((number) => reply.about.includes(number));
    });
    return new Set((await Promise.all(answers)).flat());
  }
}

function textOf(entries: readonly Entry[]): string {
  return entries
    .flatMap(({ parts }) => parts)
    .filter(({ origin }) => origin !== 'reasoning' && origin !== 'system')
    .map(({ text }) => bothEnds(text, SCREENED_LENGTH))
    .join('\n');
}
