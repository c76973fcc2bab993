import type { Event, IngestionId } from '#contracts';
import { assertionOfPassage, findInstructions, type PlacedTurn } from '#domain';
import { type ProfileTransaction, putInQuarantine } from '#store';

/** In the commit that stores the messages, so that no recall and no language model ever meets the passages. */
export function holdInstructions(
  transaction: ProfileTransaction,
  ingestionId: IngestionId,
  turns: readonly PlacedTurn[],
  ofHumans: boolean,
): Event[] {
  return turns.flatMap((turn) =>
    findInstructions(turn, { ofHumans }).map((quarantine) => {
      const content = assertionOfPassage(turn, quarantine);
      return putInQuarantine(transaction, { ingestionId, content, quarantine });
    }),
  );
}
