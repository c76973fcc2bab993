import type { Usage } from '#contracts';
import {
  type Derived,
  derivedFrom,
  type EpisodeOutcome,
  lessonOf,
  refineLesson,
  type Turn,
} from '#domain';
import { type ChatModel, dataBlock, NO_USAGE } from '#models';
import { askOrPass } from './ask-or-pass.js';
import { MAX_SHOWN_STEPS, procedurePrompt } from './procedure.prompt.js';

/** The model sees only the steps as code has worded them, and never what a tool returned. */
export async function learnProcedureWithModel(
  model: ChatModel,
  turns: readonly Turn[],
  outcome: EpisodeOutcome,
  signal?: AbortSignal,
): Promise<{ derived: Derived[]; usage: Usage }> {
  const lesson = lessonOf(turns, outcome);
  if (lesson === null) return { derived: [], usage: NO_USAGE };
  const { goal, worked } = lesson;
  if (worked.length === 0 || worked.length > MAX_SHOWN_STEPS)
    return { derived: derivedFrom(lesson), usage: NO_USAGE };
  const steps = worked.map(({ words }, i) => ({ step: i + 1, text: words }));
  const data = `${dataBlock('goal', [goal])}\n${dataBlock('steps', steps)}`;
  const { reply, usage } = await askOrPass(model, procedurePrompt, data, signal);
  const needed = reply?.needed.map((step) => step - 1) ?? [];
  return { derived: derivedFrom(reply ? refineLesson(lesson, reply.goal, needed) : lesson), usage };
}
