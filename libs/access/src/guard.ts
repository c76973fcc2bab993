import { Inject, Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { bearerOf, isSecret, PREFLIGHT_HEADER, visits } from '#http';
import { SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { Allowance } from './allowance.js';
import { AuditTrail } from './audit/audit-trail.js';
import { Authenticator } from './authenticator.js';
import { type Caller, refusalOf } from './caller.js';
import { type Asked, GuardedRequest } from './guarded-request.js';
import { ruleFor } from './route-rule.js';

const Names = z.record(z.string(), z.string());
const WithId = z.object({ id: z.guid() });

/** Stands before every route of a service: who may come in, how often, and the record of it. */
@Injectable()
export class Guard {
  private readonly guarded = new WeakMap<FastifyRequest, GuardedRequest>();

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly authenticator: Authenticator,
    private readonly allowance: Allowance,
    private readonly trail: AuditTrail,
  ) {}

  watch(fastify: FastifyInstance): void {
    fastify.addHook('onRequest', (request, reply) => this.admit(request, reply));
    fastify.addHook('preHandler', (request) => this.begin(request));
    fastify.addHook('preSerialization', (request, _reply, payload, done) => {
      const guarded = this.guarded.get(request);
      // What a GET or a PUT sends back may go by an id that a caller chose.
      if (guarded && ['POST', 'PATCH', 'DELETE'].includes(request.method))
        guarded.resultId = WithId.safeParse(payload).data?.id ?? null;
      done(null, payload);
    });
    fastify.addHook('onSend', async (request, { statusCode }, payload) => {
      const guarded = this.guarded.get(request);
      if (guarded && this.guarded.delete(request)) await this.trail.record(guarded, statusCode);
      return payload;
    });
  }

  callerOf(request: FastifyRequest): Caller {
    const guarded = this.guarded.get(request);
    if (!guarded) throw new Error('An open route has no caller.');
    return guarded.caller;
  }

  /** Before the body is read. */
  private async admit(request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    const { method, headers, params } = request;
    const { url: route = '' } = request.routeOptions;
    const rule = ruleFor(method, route);
    if (rule.over === 'nothing') return undefined;
    if (rule.over === 'metrics' && mayScrape(request, this.settings)) return undefined;

    const names = Names.parse(Object.assign({}, params));
    const { caller, namespace } = await this.authenticator.identify(headers, names.namespace);
    if (request.is404) {
      if (caller.disbelief) throw caller.disbelief;
      return undefined;
    }
    const guarded = new GuardedRequest({ method, route, rule, names }, caller, namespace);
    this.guarded.set(request, guarded);
    const refusal = refusalOf(caller, rule, names.profile);
    if (refusal) throw refusal;
    if (PREFLIGHT_HEADER in headers) {
      this.guarded.delete(request);
      return reply.status(204).send();
    }
    if (namespace && rule.isRateLimited)
      await this.allowance.spend(namespace, 'requestsPerMinute', 1);
    if (typeof params === 'object' && params !== null) visits.set(params, guarded);
    return undefined;
  }

  /** Once the body has been read. */
  private async begin(request: FastifyRequest): Promise<void> {
    const guarded = this.guarded.get(request);
    if (!guarded) return;
    const messages = messagesIn(guarded.asked, request.body);
    // Too many for one request is a 413, which must not leave the namespace in debt.
    if (guarded.namespace && messages <= this.settings.ANNALS_MAX_MESSAGES)
      await this.allowance.spend(guarded.namespace, 'messagesPerMinute', messages);
    if (guarded.asked.rule.isGrave) await this.trail.announce(guarded);
  }
}

export function mayScrape({ headers }: FastifyRequest, settings: Settings): boolean {
  const { ANNALS_ADMIN_KEY: admin, ANNALS_METRICS_KEY: scraper } = settings;
  return admin === undefined || [admin, scraper].some((key) => isSecret(bearerOf(headers), key));
}

/** A write brings a list of messages, or one statement, or none. */
function messagesIn({ rule }: Asked, body: unknown): number {
  if (rule.action !== 'write' || !rule.isRateLimited || !(body instanceof Object)) return 0;
  if ('messages' in body && Array.isArray(body.messages)) return body.messages.length;
  return Number('content' in body);
}
