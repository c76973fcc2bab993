import { z } from 'zod';
import { ExportedVectors } from '#contracts';
import { Sealed } from '#log';
import type { ProfileView } from '../profile-view.js';
import { unpackVectors } from '../vectors.js';

// Only the embedder knows which model is in use, so imported vectors wait in the vault for it to
// take or leave. No event points to them, and their model's name, which is the file's, stays sealed.

interface Offer {
  readonly vectors: readonly Float32Array[];
  readonly derivedFrom: readonly string[];
}

export interface Offers {
  /** By the id of their text. */
  readonly usable: ReadonlyMap<string, Offer>;
  /** The vault rows to delete once the texts have vectors, usable or not. */
  readonly ids: readonly string[];
}

export function offerVectors(
  view: ProfileView,
  textId: string,
  vectors: ExportedVectors,
  derivedFrom: readonly string[],
): void {
  view.vault.put(offerIdOf(view, textId), vectors, [...new Set([textId, ...derivedFrom])]);
}

export async function offersFor(
  view: ProfileView,
  documents: readonly { textId: string; texts: readonly string[] }[],
  model: string,
): Promise<Offers> {
  const usable = new Map<string, Offer>();
  if (documents.length === 0) return { usable, ids: [] };
  const byOffer = new Map(
    documents.map((document) => [offerIdOf(view, document.textId), document]),
  );
  const rows = await view.sql.rows(
    Sealed.extend({ derivedFrom: z.array(z.string()) }),
    'select id, ciphertext, derived_from as "derivedFrom" from vault where id = any($1)',
    [[...byOffer.keys()]],
  );
  for (const row of rows) {
    const offered = view.vault.open(ExportedVectors, row);
    const vectors = offered.model === model ? soundVectorsIn(offered) : [];
    const document = byOffer.get(row.id);
    if (document && vectors.length > 0 && vectors.length <= document.texts.length)
      usable.set(document.textId, { vectors, derivedFrom: row.derivedFrom });
  }
  return { usable, ids: rows.map(({ id }) => id) };
}

function offerIdOf({ key }: ProfileView, textId: string): string {
  return key.hash('offered vectors', textId);
}

/** None unless all have the width that ends their model's name. */
function soundVectorsIn({ model, packed }: ExportedVectors): Float32Array[] {
  const width = Number(model.slice(model.lastIndexOf('@') + 1));
  const bytes = Buffer.from(packed, 'base64');
  const size = 2 + width;
  if (bytes.length % size !== 0) return [];
  for (let at = 0; at < bytes.length; at += size) if (bytes.readUInt16LE(at) !== width) return [];
  return unpackVectors(bytes);
}
