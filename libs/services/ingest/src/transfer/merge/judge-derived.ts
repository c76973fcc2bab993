import {
  AssertionContent,
  type Candidate,
  MemoryId,
  NoteContent,
  ProposalContent,
  VerdictContent,
} from '#contracts';
import type { Holdings } from '#store';
import type { Archive, Row } from '../read/archive.js';
import { ErasedWords } from './erased-words.js';
import type { Fates, Known } from './fates.js';

/** Takes erased words out of what stays. */
export type Scrub = Pick<ErasedWords, 'scrubbed' | 'scrubbedScratchpad'>;

/** Settles, once the messages have been placed, what becomes of all that came of them. */
export async function judgeDerived(
  holdings: Holdings,
  archive: Archive,
  known: Known,
  fates: Fates,
): Promise<Scrub> {
  const rows = [...archive.rows.values()].filter(
    ({ type }) => type !== 'session' && type !== 'message',
  );
  const assertions = rows.filter(({ type }) => type === 'assertion');
  const verified = new Set(assertions.flatMap(({ id, derivedFrom }) => [id, ...derivedFrom]));
  const words = await ErasedWords.of(archive, fates);
  const sameClaim = await holdings.claimsOf([...fates.held.values()]);

  const isErased = async (row: Row): Promise<boolean> => {
    if (known.erased.has(row.id) || row.derivedFrom.some((id) => fates.buried.has(id))) return true;
    if (known.erased.size === 0 && words.isEmpty) return false;
    const { texts, amends } = await wordingOf(archive, row);
    if (amends === undefined || !(known.erased.has(amends) || fates.buried.has(amends)))
      return words.areIn(texts, row.derivedFrom, verified.has(row.id));
    // An edit takes over the words that it does not change, so it goes with what it edits.
    for (const id of row.derivedFrom) if (fates.fresh.has(id)) fates.bury(id);
    return true;
  };
  for (const row of rows) {
    const { type, id, derivedFrom } = row;
    if (known.stored.has(id)) fates.held.set(id, id);
    else if (await isErased(row)) fates.bury(id);
    else if (derivedFrom.some((parent) => fates.idOf(parent) === undefined)) continue;
    else if (type !== 'assertion' || fates.held.size === 0) fates.fresh.add(id);
    else {
      const said = await archive.read(AssertionContent, row);
      const twin = sameClaim(
        fates.held.get(said.sources[0].messageId) ?? '',
        MemoryId.parse(id),
        said,
      );
      if (twin) fates.held.set(id, twin);
      else fates.fresh.add(id);
    }
  }
  dropSpentCandidates(rows, archive, fates);

  const erasedChains = new Set<string>();
  for (const row of assertions)
    if (fates.buried.has(row.id))
      erasedChains.add((await archive.read(AssertionContent, row)).chain);
  return {
    scrubbed: (said) => (erasedChains.has(said.chain) ? words.scrubbed(said) : said),
    scrubbedScratchpad: (text) => words.scrubbedScratchpad(text),
  };
}

/** The profile has read its own messages, so candidates from them come only with a claim that it lacks. */
function dropSpentCandidates(rows: readonly Row[], archive: Archive, fates: Fates): void {
  const needed = new Set(
    rows.flatMap(({ type, id, derivedFrom }) =>
      type === 'assertion' && fates.fresh.has(id) ? derivedFrom : [],
    ),
  );
  for (const { type, id, derivedFrom } of rows) {
    const isSpent =
      type === 'candidate'
        ? !needed.has(id) &&
          !derivedFrom.some((parent) => archive.parts.has(parent) && fates.fresh.has(parent))
        : derivedFrom.some((parent) => fates.idOf(parent) === undefined);
    if (isSpent) fates.fresh.delete(id);
  }
}

async function wordingOf(
  archive: Archive,
  row: Row,
): Promise<{ texts: string[]; amends?: string }> {
  // Its words are those of its two memories, whose fate it shares.
  if (row.type === 'link') return { texts: [] };
  if (row.type === 'note') return { texts: [(await archive.read(NoteContent, row)).text] };
  if (row.type === 'verdict') {
    const { reason, corrected } = await archive.read(VerdictContent, row);
    return { texts: [reason, ...(corrected ? textsOf(corrected) : [])] };
  }
  if (row.type === 'assertion')
    return { texts: [(await archive.read(AssertionContent, row)).content] };
  const { candidate, given } = await archive.read(ProposalContent, row);
  return { texts: textsOf(candidate), amends: given?.amends?.memoryId };
}

function textsOf({ content, subject, citations }: Candidate): string[] {
  return [content, subject, ...citations.map(({ quote }) => quote)];
}
