import { setTimeout } from 'node:timers/promises';
import type { Result, Usage } from '#contracts';
import { takeWhileWithin, truncate } from '#domain';
import { addUsage, type ChatModel, dataBlock, ModelError, NO_USAGE, type Prompt } from '#models';
import type { Question } from '../data/case.js';
import { EvalError } from '../eval-error.js';
import type { Graded } from '../measure/answers.js';
import { judgePrompt, MAX_REASON } from './judge.prompt.js';
import { MAX_ANSWER, respondPrompt } from './respond.prompt.js';

const ATTEMPTS: number = 3;
const MAX_REFERENCE: number = 20_000;

type Role = 'answerer' | 'judge';

export interface ExaminerOptions extends Readonly<Record<Role, ChatModel>> {
  readonly runs: number;
  /** After a call that may work later. It doubles. */
  readonly backoffMs: number;
  readonly signal?: AbortSignal | undefined;
}

export type Spending = Readonly<Record<Role, Usage & { model: string; prompt: string }>>;

/** Has one model answer questions, and another, or the same, judge the answers. */
export class Examiner {
  private readonly usage: Record<Role, Usage> = { answerer: NO_USAGE, judge: NO_USAGE };

  constructor(private readonly options: ExaminerOptions) {}

  get spending(): Spending {
    const { answerer, judge } = this.options;
    return {
      answerer: { model: answerer.name, prompt: respondPrompt.version, ...this.usage.answerer },
      judge: { model: judge.name, prompt: judgePrompt.version, ...this.usage.judge },
    };
  }

  /** One call to each model, so that a wrong name or key is found before the data is sent. */
  async checkModels(): Promise<void> {
    const { answerer, judge } = this.options;
    const query = dataBlock('query', ['What is two and two?']);
    const replies = await Promise.all([
      this.ask('answerer', respondPrompt, query),
      judge.name === answerer.name ? null : this.ask('judge', judgePrompt, query),
    ]);
    for (const [index, reply] of replies.entries()) {
      if (!(reply instanceof ModelError) || reply.dependsOnInput) continue;
      throw new EvalError(
        `The model ${(index === 0 ? answerer : judge).name} cannot be used: ${reply.message}\n` +
          'Check its name, OPENAI_BASE_URL and OPENAI_API_KEY.',
      );
    }
  }

  /** One answer a run, each judged. */
  examine(question: Question, results: readonly Result[]): Promise<Graded[]> {
    const { query, referenceDate, asOf } = question.asked;
    const input = [
      dataBlock('memories', results.map(memoryOf)),
      dataBlock('now', [referenceDate ?? asOf ?? new Date().toISOString()]),
      dataBlock('query', [query]),
    ].join('\n');
    return Promise.all(
      Array.from({ length: this.options.runs }, () => this.grade(question, input)),
    );
  }

  private async grade(question: Question, input: string): Promise<Graded> {
    const response = await this.ask('answerer', respondPrompt, input);
    if (response instanceof ModelError)
      return { verdict: 'unjudged', answer: null, reason: `answering: ${response.message}` };
    const answer = truncate(response.answer, MAX_ANSWER).trim();
    if (!response.known || answer === '') return { verdict: 'abstained', answer, reason: null };

    const blocks = [
      dataBlock('query', [question.asked.query]),
      dataBlock('reference', referenceOf(question)),
      dataBlock('response', [answer]),
    ];
    const ruling = await this.ask('judge', judgePrompt, blocks.join('\n'));
    if (ruling instanceof ModelError)
      return { verdict: 'unjudged', answer, reason: `judging: ${ruling.message}` };
    const reason = truncate(ruling.reason, MAX_REASON);
    if (ruling.declines) return { verdict: 'abstained', answer, reason };
    if (question.isAnswerable && referenceOf(question).length === 0)
      return { verdict: 'unjudged', answer, reason: 'the file has no answer to judge it by' };
    return { verdict: ruling.correct && question.isAnswerable ? 'right' : 'wrong', answer, reason };
  }

  private async ask<Reply>(
    role: Role,
    prompt: Prompt<Reply>,
    input: string,
  ): Promise<Reply | ModelError> {
    const { [role]: model, backoffMs, signal } = this.options;
    for (let attempt = 1; ; attempt++) {
      try {
        const { reply, usage } = await model.ask(prompt, input, signal);
        this.usage[role] = addUsage(this.usage[role], usage);
        return reply;
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof ModelError)) throw error;
        this.usage[role] = addUsage(this.usage[role], error.usage);
        if (error.permanent || attempt === ATTEMPTS) return error;
        await setTimeout(backoffMs * 2 ** (attempt - 1), undefined, { signal });
      }
    }
  }
}

function memoryOf({ timestamp, occurredAt, speaker, origin, outdated, content }: Result): object {
  return {
    said: timestamp,
    from: speaker ?? origin,
    ...(occurredAt !== null && { occurredAt }),
    ...(outdated && { outdated }),
    content,
  };
}

function referenceOf({ isAnswerable, answer, evidence }: Question): string[] {
  if (!isAnswerable) return [];
  const texts = answer === null ? evidence.flatMap(({ text }) => text ?? []) : [answer];
  const bounded = texts.map((text) => truncate(text, MAX_REFERENCE));
  return takeWhileWithin(bounded, MAX_REFERENCE, ({ length }) => length);
}
