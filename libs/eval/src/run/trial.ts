import type { Ingestion, Result } from '#contracts';
import type { Case, Question, Step } from '../data/case.js';
import { at } from '../eval-error.js';
import type { Answered } from '../measure/answers.js';
import { type AskRow, askRowOf } from '../measure/expectations.js';
import { type Depths, type Row, rowOf } from '../measure/rows.js';
import { sum } from '../measure/statistics.js';
import type { Examiner } from '../model/examiner.js';
import type { RecallOptions, RemoteProfile } from './remote-profile.js';

const LEAST_LIMIT: number = 20;

/** A server's code warms once, and each profile's index at its first recall. */
const WARM_UPS: readonly string[] = [
  'warm up',
  'What was said last week?',
  'Who is there, and why?',
];

/** One way of asking, and all that it got. */
export interface Column {
  readonly label: string;
  readonly request: RecallOptions;
  readonly questions: Row[];
  readonly asks: AskRow[];
}

export interface Ingested {
  /** Of the sessions alone: a scenario's few turns say nothing of speed. */
  messages: number;
  seconds: number;
  /** Why ingestions did not end as done, one entry for each. */
  readonly failures: string[];
}

export interface NoMemoryRow extends Answered {
  readonly profile: string;
  readonly key: string;
  readonly kind: string | null;
}

export interface TrialOptions {
  readonly depths: Depths;
  readonly examiner?: Examiner | undefined;
  /** Has the examiner answer each question without memories too. */
  readonly answersAlone?: boolean;
  /** Whichever column asks second finds warmer caches, so by default they take turns. */
  readonly inColumnOrder?: boolean;
  readonly onProgress?: (doing: string) => void;
}

/** Puts profiles to one server, and gathers what each column gets from one ingest of them. */
export class Trial {
  readonly columns: Column[];
  readonly ingested: Ingested = { messages: 0, seconds: 0, failures: [] };
  readonly noMemory: NoMemoryRow[] = [];
  private isWarm = false;

  constructor(
    ways: readonly Pick<Column, 'label' | 'request'>[],
    private readonly options: TrialOptions,
  ) {
    const deepest = Math.max(LEAST_LIMIT, ...options.depths.ks);
    this.columns = ways.map(({ label, request }) => {
      return {
        label,
        request: { ...request, limit: request.limit ?? deepest },
        questions: [],
        asks: [],
      };
    });
  }

  async ingest(profile: RemoteProfile, { name, sessions }: Case): Promise<void> {
    const messages = sum(sessions.map((session) => session.messages.length));
    if (messages === 0) return;
    this.options.onProgress?.(`${name}: ingesting`);
    const startedAt = performance.now();
    this.note(await profile.ingest(sessions));
    this.ingested.seconds += (performance.now() - startedAt) / 1000;
    this.ingested.messages += messages;
  }

  async play(profile: RemoteProfile, { name, steps }: Case): Promise<void> {
    for (const [index, step] of steps.entries()) {
      this.options.onProgress?.(`${name}: step ${index + 1} of ${steps.length}`);
      const taking = this.take(profile, name, step);
      await (step.verb === 'say' ? taking : at(step.place, taking));
    }
  }

  async ask(profile: RemoteProfile, { name, questions }: Case): Promise<void> {
    if (questions.length === 0) return;
    const { depths, examiner, onProgress } = this.options;
    await this.warm(profile);
    const turns = this.turnsAt(questions);
    const asked: { column: Column; question: Question; row: Row; results: Result[] }[] = [];
    for (const { column, question } of turns) {
      onProgress?.(`${name}: recall ${asked.length + 1} of ${turns.length}`);
      const recall = await at(question.place, profile.recall(question.asked, column.request));
      const row = rowOf(name, question, recall, depths);
      asked.push({ column, question, row, results: examiner ? recall.results : [] });
    }

    // Only now, so that a model on the same machine slows no recall.
    let examined = 0;
    const rows = asked.map(async ({ column, question, row, results }) => {
      if (!examiner) return { column, row };
      const answers = await examiner.examine(question, results);
      onProgress?.(`${name}: judged ${++examined} of ${asked.length}`);
      return { column, row: { ...row, answers } };
    });
    for (const { column, row } of await Promise.all(rows)) column.questions.push(row);
    await this.answerAlone(name, questions);
  }

  private async answerAlone(profile: string, questions: readonly Question[]): Promise<void> {
    const { examiner, answersAlone, onProgress } = this.options;
    if (!examiner || !answersAlone) return;
    onProgress?.(`${profile}: answering with no memory`);
    const rows = questions.map(async (question): Promise<NoMemoryRow> => {
      const { key, kind, isAnswerable } = question;
      return { profile, key, kind, isAnswerable, answers: await examiner.examine(question, []) };
    });
    for (const row of await Promise.all(rows)) this.noMemory.push(row);
  }

  private async take(profile: RemoteProfile, name: string, step: Step): Promise<void> {
    if (step.verb === 'say') this.note(await profile.ingest([step.session]));
    else if (step.verb === 'remember') this.note(await profile.remember(step.request));
    else if (step.verb === 'erase') await profile.erase(step.sessionId, step.messageId);
    else {
      for (const { request, asks } of this.columns)
        asks.push(
          askRowOf(
            name,
            step,
            await profile.recall(step.asked, {
              ...request,
              limit: Math.max(request.limit ?? 0, step.k),
            }),
          ),
        );
    }
  }

  private async warm(profile: RemoteProfile): Promise<void> {
    for (const query of this.isWarm ? WARM_UPS.slice(0, 1) : WARM_UPS)
      for (const { request } of this.columns) await profile.recall({ query }, request);
    this.isWarm = true;
  }

  private turnsAt(questions: readonly Question[]): { column: Column; question: Question }[] {
    const { columns } = this;
    if (this.options.inColumnOrder)
      return columns.flatMap((column) => questions.map((question) => ({ column, question })));
    const before = columns[0]?.questions.length ?? 0;
    return questions.flatMap((question, index) =>
      ((before + index) % 2 === 0 ? columns : columns.toReversed()).map((column) => ({
        column,
        question,
      })),
    );
  }

  private note(ingestions: readonly Ingestion[]): void {
    for (const {
      status,
      errors: [error],
    } of ingestions)
      if (status !== 'done')
        this.ingested.failures.push(error ? `${error.stage}: ${error.message}` : status);
  }
}
