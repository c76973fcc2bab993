import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { Problem } from '#contracts';
import { currentTrace } from '#telemetry';
import type { ProfilePath } from './profiles.js';
import { Refusal } from './refusal.js';

/** One profile's routes in this process, called with a request's own key, so that no check is passed by. */
export class OwnRoutes {
  private readonly base: string;

  constructor(
    private readonly request: FastifyRequest,
    { namespace, profile }: ProfilePath,
  ) {
    this.base = `/v1/namespaces/${stepOf('namespace', namespace)}/profiles/${stepOf('profile', profile)}`;
  }

  /** Throws the route's refusal as its own. */
  async call<Reply>(
    method: 'GET' | 'POST' | 'PATCH',
    route: string,
    reply: z.ZodType<Reply>,
    payload?: object,
  ): Promise<Reply> {
    const { authorization } = this.request.headers;
    const traceparent = currentTrace();
    const response = await this.request.server.inject({
      method,
      url: `${this.base}/${route}`,
      headers: { ...(authorization && { authorization }), ...(traceparent && { traceparent }) },
      payload,
    });
    if (response.statusCode < 300) return reply.parse(response.json());
    const { status, detail, errors } = Problem.parse(response.json());
    throw new Refusal(status, detail, errors, Number(response.headers['retry-after'] ?? 1));
  }
}

/** URLs resolve `.` and `..` however they are encoded. */
function stepOf(field: string, name: string): string {
  if (name !== '.' && name !== '..') return encodeURIComponent(name);
  throw Refusal.ofFields(400, { field, message: `must not be "${name}"` });
}
