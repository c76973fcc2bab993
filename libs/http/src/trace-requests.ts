import { SpanKind, SpanStatusCode } from '@opentelemetry/api';
import type { FastifyInstance } from 'fastify';
import { enterSpan } from '#telemetry';

/** A span for each request to the API, named for its route: a URL holds its caller's names. */
export function traceRequests(fastify: FastifyInstance): void {
  fastify.addHook('onRequest', ({ method, headers, routeOptions }, reply, next) => {
    const { url: route = '' } = routeOptions;
    if (!route.startsWith('/v1/')) {
      next();
      return;
    }
    const causes = [headers.traceparent ?? []].flat();
    const attributes = { 'http.request.method': method, 'http.route': route };
    enterSpan(`${method} ${route}`, SpanKind.SERVER, { causes, attributes }, (span) => {
      reply.raw.once('close', () => {
        span.setAttribute('http.response.status_code', reply.statusCode);
        if (reply.statusCode >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
        span.end();
      });
      next();
    });
  });
}
