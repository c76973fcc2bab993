const SATURATION = 0.9;
const LENGTH_EFFECT = 0.4;
/** Imagined documents that have none of the terms: without them no word of a tiny profile is rare. */
const UNSEEN_DOCUMENTS = 20;

export function rarityOf(frequency: number, documents: number): number {
  return Math.log(1 + (documents + UNSEEN_DOCUMENTS - frequency + 0.5) / (frequency + 0.5));
}

/** BM25's term weight: 1 for a single occurrence in a document of average length. */
export function saturatedCount(count: number, length: number, averageLength: number): number {
  const dilution = 1 - LENGTH_EFFECT + (LENGTH_EFFECT * length) / Math.max(1, averageLength);
  return (count * (SATURATION + 1)) / (count + SATURATION * dilution);
}
