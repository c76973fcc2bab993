import type { Classification, Producer, Usage } from '#contracts';
import { classifyStatement, groupBy, RULES_VERSION, wordingKey } from '#domain';
import { type ChatModel, NO_USAGE } from '#models';
import type { Neighbour } from './neighbours.js';
import { CLASSIFICATION_PROMPT, classifyWithModel, type Statement } from './model/index.js';
import type { Survivor } from './survivors.js';

export const BY_RULES: Producer = { model: 'rules', prompt: RULES_VERSION };

export interface Classified extends Survivor {
  readonly classification: Classification;
  readonly classifiedBy: Producer;
}

export interface Batch {
  readonly classified: readonly Classified[];
  readonly anomalies: readonly string[];
  readonly producer: Producer;
  readonly usage: Usage;
}

export function classifyByRules(survivors: readonly Survivor[]): Batch {
  return { classified: survivors.map(byRules), anomalies: [], producer: BY_RULES, usage: NO_USAGE };
}

/** Code settles exact repeats, of a memory or within the batch, so the model sees each text once. */
export async function classifyByModel(
  model: ChatModel,
  survivors: readonly Survivor[],
  neighbours: readonly Neighbour[],
  signal: AbortSignal,
): Promise<Batch> {
  const producer = { model: model.name, prompt: CLASSIFICATION_PROMPT };
  const drafts = survivors.map(byRules);
  const settled = new Map(
    neighbours.map(({ content, classification, classifiedBy }) => [
      keyOf(content, classification.subject),
      {
        classifiedBy,
        classification: { ...classification, corrects: false, replaces: null, heldFrom: null },
      },
    ]),
  );
  const open = [
    ...groupBy(
      drafts.filter((draft) => !isFiled(draft)),
      draftKey,
    ),
  ].filter(([key]) => !settled.has(key));

  const known = neighbours.map(({ content, classification }) => ({ ...classification, content }));
  const statements = open.map(([, [draft]]) => statementOf(draft));
  const { classifications, anomalies, usage } = await classifyWithModel(
    model,
    statements,
    known,
    signal,
  );
  const fresh = new Map(open.map(([key], index) => [key, classifications[index]]));

  const classified = drafts.map((draft): Classified => {
    if (isFiled(draft)) return draft;
    const classification = fresh.get(draftKey(draft));
    return {
      ...draft,
      ...(classification
        ? { classification, classifiedBy: producer }
        : settled.get(draftKey(draft))),
    };
  });
  return { classified, anomalies, producer, usage };
}

/** An edit stays where it is, what is derived comes with its place, and an import asks no model. */
export function isFiled({ given, derivation }: Survivor): boolean {
  return given?.amends !== undefined || given?.origin === 'imported' || derivation !== undefined;
}

function byRules(survivor: Survivor): Classified {
  const { candidate, turn, given } = survivor;
  const { content, subject, type } = candidate;
  const settled = given ? { type: given.type } : { subject, type };
  const classification = candidate.classification ?? classifyStatement(content, turn, settled);
  return { ...survivor, classification, classifiedBy: BY_RULES };
}

/** A caller names no subject, so for a caller's text the rules' reading of it stands in. */
function statementOf({
  candidate,
  turn,
  classification: { subject, type },
}: Classified): Statement {
  return { candidate: { ...candidate, subject, type }, turn };
}

function draftKey({ candidate, classification }: Classified): string {
  return keyOf(candidate.content, classification.subject);
}

function keyOf(content: string, subject: string): string {
  return JSON.stringify([wordingKey(content), subject.toLowerCase()]);
}
