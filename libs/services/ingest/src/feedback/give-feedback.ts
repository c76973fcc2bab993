import type { FeedbackRequest } from '#contracts';
import { newsIn, outcomeOfRecall } from '#domain';
import { Refusal } from '#http';
import type { Namespace } from '#log';
import {
  feedbackAround,
  heldAmong,
  type ProfileTransaction,
  servedMark,
  sessionOfEpisode,
  type StepRow,
  stepsUpTo,
} from '#store';

/** Appends what is new in a report, and says whether anything was. `recall` is null if its record is gone. */
export async function giveFeedback(
  transaction: ProfileTransaction,
  { recallId, used = [], outcome }: FeedbackRequest,
  recall: StepRow | null,
  usedRanks: readonly number[] | null,
): Promise<boolean> {
  const episodeId = recall?.episodeId ?? recallId;
  const earlier = await feedbackAround(transaction, recallId, episodeId);
  const known = outcomeOfRecall(recallId, earlier);
  if (outcome !== undefined && known !== null && outcome !== known) {
    const message = `was reported as "${known}" already. Report a new outcome on a later recall`;
    throw Refusal.ofFields(409, { field: 'outcome', message });
  }

  const steps = recall && outcome ? await stepsUpTo(transaction, recall) : [];
  const data = newsIn(
    {
      recallId,
      episodeId,
      sessionId: recall?.episodeId ? await sessionOfEpisode(transaction, episodeId) : null,
      served: recall && (recall.data.page ?? recall.data.results).length,
      // What was erased since is left out, and so is what an included profile served.
      used: await heldAmong(transaction, used),
      usedRanks,
      outcome: outcome ?? null,
    },
    steps.map(({ id, data }) => ({ id, ...data })),
    earlier,
  );
  if (!data) return false;
  await transaction.append([{ type: 'feedback.given', data }]);
  return true;
}

/** Where each used result stood, from 1. */
export function ranksOf(
  used: readonly string[],
  { data: { page, results } }: StepRow,
  namespace: Namespace,
): number[] {
  const served: readonly string[] = page ?? results;
  const ranks = used.map((id) => served.indexOf(page ? servedMark(namespace, id) : id) + 1);
  if (!ranks.includes(0)) return ranks;
  throw Refusal.ofFields(400, {
    field: `used.${ranks.indexOf(0)}`,
    message: 'is not a result of that recall. Send the `id` of each result that helped',
  });
}
