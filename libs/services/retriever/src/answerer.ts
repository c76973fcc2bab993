import { Inject, Injectable } from '@nestjs/common';
import type { Moment, Recall, Result } from '#contracts';
import { dateFacts, type Evidence, excerptAnswer, parseMoment, type QueryAnalysis } from '#domain';
import { Models, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { answerWithModel } from './model/index.js';
import type { Trace } from './trace.js';

const MAX_EVIDENCE: number = 20;

export type Answer = Required<Pick<Recall, 'answer' | 'answerKind' | 'citations'>>;

export const NOT_KNOWN: Answer = { answer: 'I do not know.', answerKind: 'unknown', citations: [] };

export interface Question {
  readonly query: string;
  readonly analysis: QueryAnalysis;
  readonly reference: Moment;
}

@Injectable()
export class Answerer {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly models: Models,
  ) {}

  /** With no model, or one that fails, the answer is the excerpt that supports one best. */
  async answer(
    question: Question,
    results: readonly Result[],
    mayUseModel: boolean,
    trace: Trace,
  ): Promise<Answer> {
    if (results.length === 0) return NOT_KNOWN;
    const leading = results.slice(0, MAX_EVIDENCE);
    return (
      (mayUseModel ? await this.generate(question, leading, trace) : null) ??
      quote(question, leading)
    );
  }

  private async generate(
    { query, reference }: Question,
    results: readonly Result[],
    trace: Trace,
  ): Promise<Answer | null> {
    const model = this.models.synthesis;
    if (!model) return null;
    return trace.optional('answer', this.settings.ANNALS_LLM_TIMEOUT_SECONDS, async (signal) => {
      const evidence = results.map(
        ({ kind, content, timestamp: when, outdated, speaker, origin, profile }) => ({
          // A message says "I" and "you", which mean nothing without who spoke.
          content:
            kind === 'message' || origin === 'tool'
              ? `${voiceOf(speaker, origin)}: ${content}`
              : content,
          when,
          outdated,
          profile,
        }),
      );
      const input = {
        query,
        reference,
        evidence,
        dateFacts: dateFacts(results.map(evidenceOf), reference),
      };
      const { text, known, cited, usage } = await answerWithModel(model, input, signal);
      trace.spend(usage);
      return known
        ? { answer: text, answerKind: 'generated', citations: idsAt(cited, results) }
        : NOT_KNOWN;
    });
  }
}

/** A name must not let a tool pass for a person. */
function voiceOf(speaker: string | null, origin: Result['origin']): string {
  if (origin === 'human') return speaker ?? 'user';
  return speaker === null ? origin : `${speaker} (${origin})`;
}

function quote({ analysis, reference }: Question, results: readonly Result[]): Answer {
  const current = results.filter(({ outdated }) => analysis.looksBack || !outdated);
  const excerpt = excerptAnswer(analysis, current.map(evidenceOf), reference);
  return excerpt
    ? { answer: excerpt.text, answerKind: 'excerpt', citations: idsAt(excerpt.cited, current) }
    : NOT_KNOWN;
}

function evidenceOf({ content, timestamp, occurredAt, score }: Result): Evidence {
  return { content, said: parseMoment(timestamp), occurredAt, score };
}

function idsAt(indexes: readonly number[], results: readonly Result[]): string[] {
  return indexes.flatMap((index) => results[index]?.id ?? []);
}
