import { Controller, Get, Header } from '@nestjs/common';
import { z } from 'zod';
import { Health, Problem } from '#contracts';
import { Refusal } from '#http';
import { Metrics, METRICS_TYPE } from '#telemetry';
import type { Service } from './owner-of.js';
import { Upstreams } from './upstreams.js';

const SERVICES: readonly Service[] = ['retriever', 'ingest', 'projector'];
const HEALTH_MS: number = 5000;

const Description = z.looseObject({
  paths: z.record(z.string(), z.record(z.string(), z.unknown())),
  components: z.looseObject({ schemas: z.record(z.string(), z.unknown()) }),
});

/** Answers for the services behind the gateway as if they were one. */
@Controller()
export class StatusController {
  constructor(
    private readonly upstreams: Upstreams,
    private readonly measured: Metrics,
  ) {}

  /** The retriever's, and degraded too when another service is. */
  @Get('healthz')
  async health(): Promise<Health> {
    const signal = AbortSignal.timeout(HEALTH_MS);
    const [health, ...others] = await Promise.all([
      this.ask('retriever', '/healthz', Health, signal),
      ...SERVICES.slice(1).map((service) =>
        this.ask(service, '/healthz', Health.pick({ status: true }), signal).catch(() => null),
      ),
    ]);
    return others.every((other) => other?.status === 'ok')
      ? health
      : { ...health, status: 'degraded' };
  }

  @Get('readyz')
  async ready(): Promise<Health> {
    await Promise.all(SERVICES.map((service) => this.ask(service, '/readyz', z.unknown())));
    return this.health();
  }

  @Get('metrics')
  @Header('content-type', METRICS_TYPE)
  async metrics(): Promise<string> {
    return this.measured.registry.metrics();
  }

  @Get('openapi.json')
  async describe(): Promise<z.infer<typeof Description>> {
    const all = await Promise.all(
      SERVICES.map((service) => this.ask(service, '/openapi.json', Description)),
    );
    return all.reduce((whole, { paths, components }) => {
      for (const [path, operations] of Object.entries(paths))
        whole.paths[path] = { ...whole.paths[path], ...operations };
      Object.assign(whole.components.schemas, components.schemas);
      return whole;
    });
  }

  @Get('asyncapi.json')
  async describeTopics(): Promise<unknown> {
    return this.ask('ingest', '/asyncapi.json', z.unknown());
  }

  private async ask<Reply>(
    service: Service,
    path: string,
    reply: z.ZodType<Reply>,
    signal?: AbortSignal,
  ): Promise<Reply> {
    const { statusCode, body } = await this.upstreams.send(service, {
      method: 'GET',
      path,
      signal,
    });
    const json = await body.json().catch(() => null);
    if (statusCode === 200) return reply.parse(json);
    throw new Refusal(
      503,
      Problem.safeParse(json).data?.detail ?? `The ${service} service is not ready.`,
    );
  }
}
