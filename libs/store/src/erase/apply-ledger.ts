import { z } from 'zod';
import type { ErasureId, LedgerEntry } from '#contracts';
import { groupBy } from '#domain';
import { DEFAULT_NAMESPACE, type Log, NoSuchProfileError } from '#log';
import { Store } from '../store.js';
import { eraseContent } from './erase-content.js';
import { Erasures } from './erasures.js';
import { idSelection } from './select.js';

type Parts = readonly [LedgerEntry, ...LedgerEntry[]];

/** Erases again what a restored store has got back. Returns how many erasures it lacked. */
export async function applyLedger(log: Log, entries: AsyncIterable<LedgerEntry>): Promise<number> {
  const erasures = new Erasures(log);
  const lacking: LedgerEntry[] = [];
  for await (const entry of entries) if (!(await erasures.find(entry.id))) lacking.push(entry);
  lacking.sort((a, b) => Date.parse(a.erasedAt) - Date.parse(b.erasedAt));

  const all = [...groupBy(lacking, ({ id }) => id).values()];
  for (const parts of all) await erasures.adopt(parts[0], await redo(log, erasures, parts));
  return all.length;
}

async function redo(log: Log, erasures: Erasures, parts: Parts): Promise<ErasureId | null> {
  const [{ scope, profileId, namespaceId }] = parts;
  if (scope === 'namespace') {
    const namespace = await log.database.shared((sql) =>
      sql.first(z.object({ name: z.string() }), 'select name from namespaces where id = $1', [
        namespaceId,
      ]),
    );
    // Each of its profiles has an entry of its own, and `default` may have been filled since.
    if (!namespace || namespace.name === DEFAULT_NAMESPACE) return null;
    return erasures.eraseNamespace(namespaceId, namespace.name);
  }
  if (profileId === null) return null;
  if (scope === 'profile') return erasures.eraseProfile(profileId);
  try {
    const select = idSelection(parts.flatMap(({ ids }) => ids));
    const tombstones = parts.flatMap((part) => part.tombstones);
    const profile = await new Store(log).open(profileId);
    return await profile.write((each) => eraseContent(each, { scope, select, tombstones }));
  } catch (error) {
    if (error instanceof NoSuchProfileError) return null;
    throw error;
  }
}
