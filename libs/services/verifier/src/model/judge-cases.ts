import type { Usage } from '#contracts';
import {
  addUsage,
  type ChatModel,
  dataBlock,
  halves,
  inBatches,
  ModelError,
  together,
} from '#models';
import { type Case, presentCase } from './case.js';
import { type Judgement, verificationPrompt } from './verification.prompt.js';

/** All that the model said of a case (it may speak twice), or why it said nothing. */
export type Hearing = { readonly judgements: readonly Judgement[] } | { readonly silence: string };

interface Heard {
  readonly hearings: Hearing[];
  readonly usage: Usage;
}

const BATCH = { items: 8, characters: 12_000 } as const;

/** A case that any working model can judge. */
const CONTROL: object = {
  sources: [{ role: 'human', speaker: 'user', text: 'I drink tea.' }],
  statement: { content: 'The user drinks tea.', subject: 'user', type: 'fact', date: null },
};

/** One hearing a case, in order. Throws when the failure has nothing to do with the cases. */
export async function judgeCases(
  model: ChatModel,
  cases: readonly Case[],
  signal?: AbortSignal,
): Promise<Heard> {
  const batches = inBatches(cases.map(presentCase), BATCH, (row) => JSON.stringify(row).length);
  return judgeBatches(model, batches, signal);
}

async function judgeBatches(
  model: ChatModel,
  batches: readonly object[][],
  signal?: AbortSignal,
): Promise<Heard> {
  const parts = await together(batches, signal, (rows, shared) => judgeBatch(model, rows, shared));
  return {
    hearings: parts.flatMap(({ hearings }) => hearings),
    usage: addUsage(...parts.map(({ usage }) => usage)),
  };
}

async function judgeBatch(model: ChatModel, rows: object[], signal: AbortSignal): Promise<Heard> {
  const first = await askOnce(model, rows, signal);
  const unheard = rows.filter((_, index) => 'silence' in (first.hearings[index] ?? {}));
  if (rows.length === 1 && first.failed) return askAfterControl(model, rows, first, signal);
  if (rows.length === 1 || unheard.length === 0) return first;

  // A failed batch is halved to find its cause; cases that were merely skipped go alone.
  const batches = first.failed ? halves(rows) : unheard.map((row) => [row]);
  const again = await judgeBatches(model, batches, signal);
  return {
    hearings: first.hearings.map((one) => ('silence' in one && again.hearings.shift()) || one),
    usage: addUsage(first.usage, again.usage),
  };
}

/**
 * A drop is for good, and a model that is out of order fails every case alike. So a case takes the
 * blame only if it fails both before and after the model has judged another.
 */
async function askAfterControl(
  model: ChatModel,
  rows: readonly object[],
  first: Heard,
  signal: AbortSignal,
): Promise<Heard> {
  const control = await askOnce(model, [CONTROL], signal);
  const [hearing] = control.hearings;
  if (control.failed && hearing && 'silence' in hearing) {
    throw new ModelError('unavailable', `The model can judge no case: ${hearing.silence}`);
  }
  const { hearings, usage } = await askOnce(model, rows, signal);
  return { hearings, usage: addUsage(first.usage, control.usage, usage) };
}

async function askOnce(
  model: ChatModel,
  rows: readonly object[],
  signal: AbortSignal,
): Promise<Heard & { failed: boolean }> {
  const numbered = rows.map((row, index) => ({ case: index + 1, ...row }));
  const prompt = verificationPrompt(rows.length === 1 ? 1 : BATCH.items);
  try {
    const { reply, usage } = await model.ask(prompt, dataBlock('cases', numbered), signal);
    const hearings = numbered.map((row) => {
      const judgements = reply.verdicts.filter((verdict) => verdict.case === row.case);
      return judgements.length > 0 ? { judgements } : { silence: 'The model gave no verdict' };
    });
    return { hearings, usage, failed: false };
  } catch (error) {
    if (!(error instanceof ModelError) || !error.dependsOnInput) throw error;
    const hearings = rows.map(() => ({ silence: error.message }));
    return { hearings, usage: error.usage, failed: true };
  }
}
