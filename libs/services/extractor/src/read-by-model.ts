import type { Candidate, Passage } from '#contracts';
import { groupBy } from '#domain';
import { type ChatModel, NO_USAGE } from '#models';
import type { Settings } from '#settings';
import type { MessageSet } from '#store';
import {
  type Chunk,
  type Excerpt,
  extractChunk,
  type Extraction,
  EXTRACTION_PROMPT,
  planChunks,
} from './model/index.js';
import { type ExtractorJob, type Reading, unreadOf } from './reading.js';

interface Request {
  readonly model: ChatModel;
  readonly settings: Settings;
  /** Of one session, read as one transcript. */
  readonly jobs: readonly ExtractorJob[];
  readonly messages: MessageSet;
  /** The namespace's, which follows the server's. */
  readonly guidance: string | null;
  readonly signal: AbortSignal;
}

/** Reads the first few chunks. Each that comes back is a checkpoint, whatever becomes of the others. */
export async function readByModel(request: Request): Promise<Reading[]> {
  const { model, settings, jobs, signal } = request;
  const chunks = chunksOf(request);
  const guidance =
    [settings.ANNALS_EXTRACTION_GUIDANCE, request.guidance].filter(Boolean).join('\n') || null;
  const outcomes = await Promise.allSettled(
    chunks.slice(0, settings.ANNALS_CHUNKS_AT_ONCE).map(async (chunk) => ({
      chunk,
      extraction: await extractChunk(model, chunk, { guidance }, signal),
    })),
  );
  const read = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? outcome.value : []));
  const [first] = outcomes;
  if (read.length === 0 && first?.status === 'rejected') throw first.reason;

  const accounts = new JobAccounts(jobs, chunks, model.name);
  return [
    ...accounts.withNothingToRead(),
    ...read.flatMap(({ chunk, extraction }) => accounts.record(chunk, extraction)),
  ];
}

function chunksOf({ jobs, messages, settings }: Request): Chunk[] {
  const unread = jobs.flatMap((job) => unreadOf(job, messages));
  const [first] = unread;
  if (!first) return [];
  // Judged on all that was sent, so that the last few messages of it are not read less closely.
  const sent = jobs.reduce((sum, { work }) => sum + work.size, 0);
  return planChunks(unread, messages.before(first.turn), {
    chunkCharacters: settings.ANNALS_CHUNK_CHARACTERS,
    overlapMessages: settings.ANNALS_CHUNK_OVERLAP_MESSAGES,
    detailFromMessages: sent >= settings.ANNALS_DETAIL_FROM_MESSAGES ? 1 : Infinity,
  });
}

/** A chunk may span several jobs, and a job several chunks. This keeps each job's account. */
class JobAccounts {
  private readonly owners: Map<string, ExtractorJob>;
  private readonly unread: Map<ExtractorJob | undefined, Excerpt[]>;

  constructor(
    private readonly jobs: readonly ExtractorJob[],
    chunks: readonly Chunk[],
    private readonly model: string,
  ) {
    this.owners = new Map(
      jobs.flatMap((job) => job.event.data.messages.map(({ id }) => [id, job])),
    );
    this.unread = this.byJob(chunks.flatMap(({ excerpts }) => excerpts));
  }

  withNothingToRead(): Reading[] {
    return this.jobs.filter((job) => !this.unread.has(job)).map((job) => this.readingOf(job));
  }

  record(chunk: Chunk, { candidates, usage, failure }: Extraction): Reading[] {
    const parts = this.byJob(chunk.excerpts);
    const jobs = this.jobs.filter((job) => parts.has(job));
    const ownerOf = ({ citations }: Candidate): ExtractorJob | undefined =>
      jobs.findLast((job) =>
        citations.some(({ messageId }) => this.owners.get(messageId) === job),
      ) ?? jobs[0];

    return jobs.map((job, index) => {
      const part = parts.get(job) ?? [];
      this.unread.set(
        job,
        this.unread.get(job)?.filter((excerpt) => !part.includes(excerpt)) ?? [],
      );
      return {
        ...this.readingOf(job),
        candidates: candidates.filter((candidate) => ownerOf(candidate) === job),
        failure: failure && { passages: part.map(passageOf), reason: failure.message },
        usage: index === 0 ? usage : NO_USAGE,
      };
    });
  }

  private readingOf(job: ExtractorJob): Reading {
    const unread = (this.unread.get(job) ?? []).map(passageOf);
    const producer = { model: this.model, prompt: EXTRACTION_PROMPT };
    return { job, candidates: [], unread, failure: null, producer, usage: NO_USAGE };
  }

  private byJob(excerpts: readonly Excerpt[]): Map<ExtractorJob | undefined, Excerpt[]> {
    return groupBy(excerpts, ({ turn }) => this.owners.get(turn.id));
  }
}

function passageOf({ turn, from, to }: Excerpt): Passage {
  return { messageId: turn.id, from, to };
}
