import type { Moment, Usage } from '#contracts';
import { truncate } from '#domain';
import {
  addUsage,
  type ChatModel,
  dataBlock,
  inBatches,
  localTime,
  ModelError,
  NO_USAGE,
  reachesBound,
} from '#models';
import { answerPrompt, MAX_ANSWER } from './answer.prompt.js';

export interface Evidence {
  readonly content: string;
  readonly when: string;
  readonly outdated: boolean;
  /** When several were read. */
  readonly profile?: string | undefined;
}

export interface AnswerInput {
  readonly query: string;
  readonly reference: Moment;
  /** Best first. The prompt numbers it from 1, as `dateFacts` does. */
  readonly evidence: readonly Evidence[];
  readonly dateFacts: readonly string[];
}

export interface ModelAnswer {
  readonly text: string;
  readonly known: boolean;
  /** Indexes into the evidence, from 0. */
  readonly cited: number[];
  readonly usage: Usage;
}

const DOES_NOT_KNOW: string = 'I do not know: no memory answers this.';
const MAX_QUERY: number = 8_192;
const MAX_CONTENT: number = 4_000;
const EVIDENCE_LIMITS = { items: 100, characters: 40_000 } as const;
const MAX_DATE_FACTS: number = 200;
const MAX_HALVINGS: number = 2;

/** An answer that cites what it was offered, or else that it does not know. */
export async function answerWithModel(
  model: ChatModel,
  input: AnswerInput,
  signal?: AbortSignal,
): Promise<ModelAnswer> {
  const bounded = input.evidence.map((item) => ({
    ...item,
    content: truncate(item.content, MAX_CONTENT),
  }));
  let [evidence = []] = inBatches(bounded, EVIDENCE_LIMITS, ({ content }) => content.length);
  let usage = NO_USAGE;
  for (let halvings = 0; evidence.length > 0; halvings++) {
    try {
      const answer = await answerFrom(model, { ...input, evidence }, signal);
      return { ...answer, usage: addUsage(usage, answer.usage) };
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      usage = addUsage(usage, error.usage);
      const mayHalve = error.kind === 'cut-off' && evidence.length > 1 && halvings < MAX_HALVINGS;
      if (!mayHalve) throw error.withUsage(usage);
      evidence = evidence.slice(0, Math.ceil(evidence.length / 2));
    }
  }
  return { text: DOES_NOT_KNOW, known: false, cited: [], usage };
}

async function answerFrom(
  model: ChatModel,
  { query, reference, evidence, dateFacts }: AnswerInput,
  signal?: AbortSignal,
): Promise<ModelAnswer> {
  const rows = evidence.map(({ content, when, outdated, profile }, index) => {
    return { number: index + 1, profile, when, ...(outdated && { outdated }), content };
  });
  const input = [
    dataBlock('evidence', rows),
    dataBlock('dates', dateFacts.slice(0, MAX_DATE_FACTS)),
    dataBlock('now', [localTime(reference)]),
    dataBlock('query', [truncate(query, MAX_QUERY)]),
  ].join('\n');
  const { reply, usage } = await model.ask(answerPrompt, input, signal);

  const cited = [...new Set(reply.cited)].map((n) => n - 1).filter((index) => index in evidence);
  const text = truncate(reply.answer, MAX_ANSWER).trim();
  if (!reply.known || cited.length === 0 || text === '') {
    return { text: DOES_NOT_KNOW, known: false, cited: [], usage };
  }
  const mark = reachesBound(reply.answer, MAX_ANSWER) ? '…' : '';
  return { text: text + mark, known: true, cited, usage };
}
