import { randomUUID } from 'node:crypto';
import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { Attempt, Stage, Step } from '#bus';
import { ContentId } from '#contracts';
import { ModelError } from '#models';
import { LOGGER, Models, orAbort } from '#runtime';
import {
  type Offers,
  offersFor,
  packVectors,
  type ProfileHandle,
  type ProfileTransaction,
  Store,
} from '#store';
import type { Logger } from '#telemetry';
import { type Embeddable, textsOf } from './texts-of.js';

const DOCUMENTS_A_STEP: number = 128;
/** The model's return wakes deferred profiles. This is for when that and a step cross. */
const LOOK_AGAIN_SECONDS: number = 60;

/**
 * Gives every document the current model's vectors: first those that an ingestion waits for, then
 * those that were deferred or that another model embedded. It follows a memory's commit, so that
 * a repeat is never embedded and a failed embedding cannot lose a fact.
 */
@Injectable()
export class EmbedderStage implements Stage, OnApplicationBootstrap {
  readonly name = 'embedder';
  readonly concurrency = 3;

  constructor(
    private readonly models: Models,
    private readonly store: Store,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    const { embedder, changes } = this.models;
    const catchUp = (): void => {
      if (embedder.state.status !== 'ready') return;
      this.store.wakeUnembedded(embedder.model).catch((error: unknown) => {
        this.logger.error({ error }, 'Could not look for documents without vectors');
      });
    };
    changes.on('embedder', catchUp);
    catchUp();
  }

  async plan(profile: ProfileHandle, { signal }: Attempt): Promise<Step> {
    const { embedder } = this.models;
    await orAbort(embedder.settled(), signal);
    const { model } = embedder;
    const { seen, isAwaited, isAll, documents, offers } = await profile.read(async (view) => {
      const owed = await view.documents.countNotEmbeddedBy(model, DOCUMENTS_A_STEP + 1);
      const awaited = owed > 0 ? await view.documents.awaited(DOCUMENTS_A_STEP) : [];
      const rows =
        awaited.length > 0 || owed === 0
          ? awaited
          : await view.documents.notEmbeddedBy(model, DOCUMENTS_A_STEP);
      const { version } = await view.stream.head();
      const documents = await textsOf(view, rows);
      return {
        seen: version,
        isAwaited: awaited.length > 0,
        isAll: rows.length === owed,
        documents,
        offers: await offersFor(view, documents, model),
      };
    });
    if (documents.length === 0) return { seen, againIn: null };

    try {
      const vectors = await embedder.embed(
        documents.flatMap(({ textId, texts }) => (offers.usable.has(textId) ? [] : texts)),
        { signal },
      );
      // A model that came back meanwhile has another name, and the next step takes that.
      if (embedder.model !== model) return { seen, againIn: 0 };
      return {
        seen,
        againIn: isAll ? null : 0,
        commit: (transaction) => storeVectors(transaction, model, documents, vectors, offers),
      };
    } catch (error) {
      if (!(error instanceof ModelError) || signal.aborted) throw error;
      const later = { seen, againIn: LOOK_AGAIN_SECONDS };
      if (!isAwaited) return later;
      return {
        ...later,
        commit: (transaction) =>
          transaction.append([{ type: 'vectors.deferred', data: { through: seen } }]),
      };
    }
  }
}

async function storeVectors(
  transaction: ProfileTransaction,
  model: string,
  embedded: readonly Embeddable[],
  vectors: readonly Float32Array[],
  offers: Offers,
): Promise<void> {
  let next = 0;
  const documents = embedded.map(({ id, textId, derivedFrom, texts }) => {
    const offer = offers.usable.get(textId);
    const own =
      offer?.vectors ??
      vectors.slice(next, (next += texts.length)).filter(({ length }) => length > 0);
    if (own.length === 0) return { id, textId, vectorsId: null };
    const vectorsId = ContentId.parse(randomUUID());
    transaction.vault.putBytes(vectorsId, packVectors(own), [
      ...new Set([...derivedFrom, ...(offer?.derivedFrom ?? [])]),
    ]);
    return { id, textId, vectorsId };
  });
  if (offers.ids.length > 0) await transaction.vault.delete(offers.ids);
  await transaction.append([{ type: 'vectors.stored', data: { model, documents } }]);
}
