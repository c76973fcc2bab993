import type { ProfileId } from '#contracts';
import type { Log } from '#log';
import { type IndexUpkeep, SearchError } from '#search';
import { SetupError } from '#settings';
import { Store, StoredDocuments } from '#store';

/** Profiles that are indexed at once share requests and refreshes. */
const AT_ONCE: number = 16;

/**
 * A search server's index is ahead of a restored store, and holds profiles that it lacks. An empty
 * one is safe beside any store: recall does without it, and the projector fills it.
 */
export async function emptyIndex(upkeep: IndexUpkeep): Promise<void> {
  await upkeep
    .rebuild(() => Promise.resolve())
    .catch(explained('Nothing was restored, since the search index could not be replaced.'));
}

export async function fillIndex(
  upkeep: IndexUpkeep,
  log: Log,
  unreadable: ReadonlyMap<ProfileId, string>,
): Promise<void> {
  const profiles = new Store(log).everyProfile();
  await upkeep
    .rebuild(async (add) => {
      const work = async (): Promise<void> => {
        for await (const profile of profiles) {
          if (unreadable.has(profile.id)) continue;
          // Each document names the model of its own vectors. This one would be that of queries.
          await add(
            new StoredDocuments(profile, await profile.read(({ stream }) => stream.head()), ''),
          );
        }
      };
      await Promise.all(Array.from({ length: AT_ONCE }, work));
    })
    .catch(
      explained(
        'The store is restored, but its search index is empty. Start Annals, and run annals rebuild.',
      ),
    );
}

function explained(outcome: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof SearchError ? new SetupError(`${outcome} ${error.message}`) : error;
  };
}
