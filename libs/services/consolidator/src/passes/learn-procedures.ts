import { blanked, learnProcedure, MAX_EPISODE_TURNS, mayBeEvidence } from '#domain';
import { addUsage, NO_USAGE } from '#models';
import { learnProcedureWithModel, PROCEDURE_PROMPT } from '../model/index.js';
import type { Effect, Review } from '../pass.js';
import { BY_RULES, type Proposal, proposing } from './propose.js';

/** Keeps the steps that led to each reported outcome: an instruction for a success, an event for each failure. */
export async function learnProcedures({
  profile,
  outcomes,
  run,
  settings,
  model,
  signal,
  giveWay,
}: Review): Promise<Effect> {
  const proposals: Proposal[] = [];
  let usage = NO_USAGE;
  // The latest first, since it is the one that is taken for a kind of goal.
  for (const {
    data: { sessionId, outcome },
    recordedAt,
  } of settings.derive ? outcomes.toReversed() : []) {
    if (sessionId === null || outcome === null) continue;
    const session = await profile.read(({ messages }) =>
      messages.lastOf(sessionId, recordedAt, MAX_EPISODE_TURNS),
    );
    const turns = session
      .filter(({ origin, revisedAt }) => mayBeEvidence(origin) && revisedAt === null)
      .map((message) => ({ ...message, text: blanked(message) }));
    const isTainted = turns.some(({ withheld }) =>
      withheld.some(({ isForgotten }) => !isForgotten),
    );
    const heard = model && (await learnProcedureWithModel(model, turns, outcome, signal));
    const producer =
      model && heard && heard.usage.calls > 0
        ? { model: model.name, prompt: PROCEDURE_PROMPT }
        : BY_RULES;
    proposals.push(
      ...(heard?.derived ?? learnProcedure(turns, outcome)).map((derived) => ({
        ...derived,
        producer,
        isTainted,
      })),
    );
    usage = addUsage(usage, heard?.usage ?? NO_USAGE);
    await giveWay();
  }
  return proposing(proposals, run, usage);
}
