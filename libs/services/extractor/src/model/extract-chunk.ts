import type { Candidate, Usage } from '#contracts';
import { addUsage, type ChatModel, ModelError, together } from '#models';
import { isShown, lengthOf } from './excerpt.js';
import { extractionPrompt, type Pass } from './extraction.prompt.js';
import { mergeCandidates } from './merge-candidates.js';
import { type Chunk, detailWindows, type Passage, splitPassage } from './plan-chunks.js';
import { toCandidate } from './to-candidate.js';
import { transcriptOf } from './transcript.js';

export interface Extraction {
  readonly candidates: Candidate[];
  readonly usage: Usage;
  /** Why part of the chunk went unread. Sending it again would not help. */
  readonly failure: ModelError | null;
}

interface Reading {
  readonly model: ChatModel;
  readonly guidance: string | null;
  readonly pass: Pass;
  readonly passage: Passage;
  readonly splitsLeft: number;
}

const MAX_SPLITS: number = 3;
/** Few sizes, because providers compile and cache each schema that they see. */
const LIST_SIZES: readonly number[] = [4, 8, 16, 32];
const LONGEST_LIST: number = 64;
const FULL: string = "The model's list of candidates was full";
const CHARACTERS_A_STATEMENT: number = 40;

/** Both passes over one chunk. Throws only what a later attempt may get past. */
export async function extractChunk(
  model: ChatModel,
  chunk: Chunk,
  { guidance }: { readonly guidance: string | null },
  signal?: AbortSignal,
): Promise<Extraction> {
  const whole = {
    excerpts: chunk.excerpts.filter(isShown),
    context: chunk.context.filter(isShown),
  };
  const reading = (pass: Pass, passage: Passage): Reading => {
    return { model, guidance, pass, passage, splitsLeft: MAX_SPLITS };
  };
  const readings = [
    ...(whole.excerpts.length > 0 ? [reading('extract', whole)] : []),
    ...(chunk.detail ? detailWindows(whole) : []).map((window) => reading('detail', window)),
  ];
  const found = combine(await together(readings, signal, read));
  return { ...found, candidates: mergeCandidates(found.candidates, whole.excerpts) };
}

async function read(reading: Reading, signal: AbortSignal): Promise<Extraction> {
  const first = await readWithin(roomFor(reading.passage), reading, signal);
  const maySplit = first.failure?.kind === 'cut-off' && reading.splitsLeft > 0;
  const parts = maySplit ? splitPassage(reading.passage) : [];
  if (parts.length === 0) return first;
  const rest = await together(parts, signal, (passage, shared) =>
    read({ ...reading, passage, splitsLeft: reading.splitsLeft - 1 }, shared),
  );
  return combine([{ ...first, failure: null }, ...rest]);
}

async function readWithin(
  room: number,
  reading: Reading,
  signal: AbortSignal,
): Promise<Extraction> {
  const { model, guidance, pass, passage } = reading;
  try {
    const input = transcriptOf(passage, guidance);
    const { reply, usage } = await model.ask(extractionPrompt(pass, room), input, signal);
    const candidates = reply.candidates
      .slice(0, 2 * LONGEST_LIST)
      .flatMap((proposal) => toCandidate(proposal, passage) ?? []);
    // A server that enforces the bound closes the list as if the model had finished.
    const full = new Set(reply.candidates.map(({ content }) => content)).size === room;
    const found = { candidates, usage, failure: null };
    if (!full) return found;
    if (room === LONGEST_LIST) return { ...found, failure: new ModelError('cut-off', FULL) };
    return combine([found, await readWithin(Math.min(4 * room, LONGEST_LIST), reading, signal)]);
  } catch (error) {
    if (!(error instanceof ModelError) || !error.permanent) throw error;
    return { candidates: [], usage: error.usage, failure: error };
  }
}

/** More candidates than such a text usually holds, and few enough to end a model that loops. */
function roomFor({ excerpts }: Passage): number {
  const most = excerpts.reduce((sum, each) => sum + 1 + lengthOf(each) / CHARACTERS_A_STATEMENT, 0);
  return LIST_SIZES.find((size) => size > most) ?? LONGEST_LIST;
}

function combine(parts: readonly Extraction[]): Extraction {
  return {
    candidates: parts.flatMap(({ candidates }) => candidates),
    usage: addUsage(...parts.map(({ usage }) => usage)),
    failure: parts.find(({ failure }) => failure)?.failure ?? null,
  };
}
