import type { Classification, Usage } from '#contracts';
import { normaliseSubject } from '#domain';
import { addUsage, type ChatModel, halves, inBatches, ModelError, NO_USAGE } from '#models';
import { isHeld } from './corroborate.js';
import { BATCH, type Filed, fileBatch, sizeOf } from './file-batch.js';
import { placeClaim } from './place-claim.js';
import { type KnownMemory, sameSubject, sameTopic, type Statement } from './statement.js';
import { classifyByRules, toClassification } from './to-classification.js';

export interface Classified {
  /** One a statement, in order. */
  readonly classifications: Classification[];
  /** Where the model failed or was overruled. Statements are counted from 1. */
  readonly anomalies: string[];
  readonly usage: Usage;
}

/** Batches go one after another, because each is offered the keys of those before it. */
export async function classifyWithModel(
  model: ChatModel,
  statements: readonly Statement[],
  known: readonly KnownMemory[],
  signal?: AbortSignal,
): Promise<Classified> {
  const classifications: Classification[] = [];
  const anomalies: string[] = [];
  let usage = NO_USAGE;
  let current = known;

  const batches = inBatches(statements, BATCH, sizeOf);
  for (let batch = batches.shift(); batch; batch = batches.shift()) {
    const filed = await fileBatch(model, batch, current, signal).catch(keepIfPermanent);
    usage = addUsage(usage, filed.usage);
    if (filed instanceof ModelError && filed.dependsOnInput && batch.length > 1) {
      batches.unshift(...halves(batch));
      continue;
    }
    for (const [index, statement] of batch.entries()) {
      const { classification, anomaly } = classifyOne(statement, filed, index, current);
      classifications.push(classification);
      if (anomaly) anomalies.push(`Statement ${classifications.length}: ${anomaly}`);
      current = after(current, statement, classification);
    }
  }
  return { classifications, anomalies, usage };
}

function keepIfPermanent(error: unknown): ModelError {
  if (error instanceof ModelError && error.permanent) return error;
  throw error;
}

function classifyOne(
  statement: Statement,
  filed: Filed | ModelError,
  index: number,
  known: readonly KnownMemory[],
): { classification: Classification; anomaly?: string | undefined } {
  const rules = classifyByRules(statement);
  const filing = filed instanceof ModelError ? undefined : filed.filings[index];
  if (filed instanceof ModelError || !filing) {
    const cause = filed instanceof ModelError ? filed.message : 'The model gave no usable filing';
    return { classification: rules, anomaly: `classified by rules. ${cause}` };
  }
  const byRules = { ...rules, subject: normaliseSubject(statement.candidate.subject) };
  const placing = { statement, filing, byRules, offered: filed.offered, known };
  const { claim, anomaly } = placeClaim(placing);
  // The very same words are a repeat, wherever the model would file them this time.
  const twin = known.find(
    (memory) => memory.content === statement.candidate.content && sameSubject(memory, byRules),
  );
  const settled =
    twin && isHeld(twin) && claim.stance === 'affirms'
      ? { ...claim, topicKey: twin.topicKey, value: twin.value, exclusive: twin.exclusive }
      : claim;
  return {
    classification: toClassification(settled, placing),
    anomaly: anomaly && `kept, and nothing retired. The model ${anomaly}`,
  };
}

/** What is current once the statement has been filed. */
function after(
  known: readonly KnownMemory[],
  { candidate }: Statement,
  filed: Classification,
): KnownMemory[] {
  const { subject, topicKey, value, exclusive, replaces, type } = filed;
  const givesWay = (memory: KnownMemory): boolean =>
    type !== 'event' &&
    sameTopic(memory, filed) &&
    (exclusive || value === null || memory.value === value || memory.value === replaces);
  const memory = { content: candidate.content, subject, topicKey, value, exclusive };
  return [...known.filter((each) => !givesWay(each)), memory];
}
