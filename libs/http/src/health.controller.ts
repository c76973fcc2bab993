import { Controller, Get, Header, Inject } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces } from '@nestjs/swagger';
import { Health, StageName } from '#contracts';
import type { Log } from '#log';
import { LOG, Models } from '#runtime';
import { Store } from '#store';
import { Metrics, METRICS_TYPE } from '#telemetry';
import { Operation } from './operation.js';
import { Refusal } from './refusal.js';

/** A service that embeds nothing says nothing of the embedding model. */
type ServiceHealth = Omit<Health, 'embedding'> & Partial<Pick<Health, 'embedding'>>;

@Controller()
export class HealthController {
  constructor(
    @Inject(LOG) private readonly log: Log,
    private readonly store: Store,
    private readonly models: Models,
    private readonly measured: Metrics,
  ) {}

  @Get('healthz')
  @Operation('The state of the models, the backlog and failed work', Health)
  async health(): Promise<ServiceHealth> {
    const backlog = await this.backlog();
    if (!backlog) throw new Refusal(503, 'The database does not answer.');
    const { openedEmbedder: embedder, openedReranker: reranker, extraction } = this.models;
    return {
      status:
        backlog.failedWork > 0 || embedder?.state.status === 'unavailable' ? 'degraded' : 'ok',
      ...(embedder && { embedding: { model: embedder.model, ...embedder.state } }),
      // Most callers never use it, so its absence does not make the service degraded.
      ...(reranker && { reranking: { model: reranker.model, ...reranker.state } }),
      languageModel: extraction?.name ?? null,
      backlog,
    };
  }

  @Get('readyz')
  @Operation('The same, once the local models have loaded or failed', Health)
  async ready(): Promise<ServiceHealth> {
    await this.models.openedEmbedder?.settled();
    await this.models.openedReranker?.settled();
    return this.health();
  }

  @Get('metrics')
  @Header('content-type', METRICS_TYPE)
  @ApiOperation({ summary: 'Metrics for Prometheus' })
  @ApiProduces('text/plain')
  @ApiOkResponse({ description: 'Done', type: String })
  async metrics(): Promise<string> {
    const { measured } = this;
    const backlog = await this.backlog();
    if (backlog) {
      measured.pendingIngestions.set(backlog.pendingIngestions);
      measured.oldestPending.set(backlog.oldestPendingSeconds);
      measured.failedWork.set(backlog.failedWork);
      measured.outboxRows.set(await this.log.outbox.count());
      for (const stage of StageName.options)
        measured.dueProfiles.set({ stage }, backlog.dueProfiles[stage] ?? 0);
    }
    const { openedEmbedder: embedder } = this.models;
    if (embedder) measured.embedderReady.set(Number(embedder.state.status === 'ready'));
    return measured.registry.metrics();
  }

  /** Null while the database does not answer. */
  private async backlog(): Promise<Health['backlog'] | null> {
    try {
      return {
        ...(await this.store.backlog(Date.now())),
        dueProfiles: await this.log.cursors.countDue(),
      };
    } catch {
      return null;
    }
  }
}
