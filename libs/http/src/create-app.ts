import type { DynamicModule, NestApplicationOptions } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Observer } from '#runtime';
import { refusalOf } from './access.js';
import { parseJsonBody } from './json-body.js';
import { ProblemFilter, sendProblem } from './problems.js';
import { parseQueryString } from './query-string.js';
import { Refusal } from './refusal.js';
import { traceRequests } from './trace-requests.js';
import { ValidationPipe } from './validation.js';

/** Far past any name's limit, so that a long name gets the error that names that limit. */
const MAX_PARAMETER_LENGTH: number = 16_384;

/** A Nest application with Annals' rules for access, bodies and errors. It does not listen yet. */
export async function createApp(
  module: DynamicModule,
  observer: Observer,
  readBody: (body: Buffer, maxDepth: number) => unknown = parseJsonBody,
): Promise<NestFastifyApplication> {
  const { settings, logger } = observer;
  const adapter = new FastifyAdapter({
    bodyLimit: settings.ANNALS_MAX_REQUEST_BYTES,
    routerOptions: { maxParamLength: MAX_PARAMETER_LENGTH, querystringParser: parseQueryString },
    frameworkErrors: (_error: unknown, _request: unknown, reply: FastifyReply) => {
      void sendProblem(
        reply,
        new Refusal(400, 'The URL is malformed. Percent-encode each name in it as UTF-8.'),
      );
    },
  });
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Nest declares its options as a class
  const options: NestApplicationOptions = { bodyParser: false, logger: false, abortOnError: false };
  const app = await NestFactory.create<NestFastifyApplication>(module, adapter, options);
  const fastify: FastifyInstance = adapter.getInstance();
  traceRequests(fastify);
  addHooks(fastify, observer);
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser(
    'application/json',
    { parseAs: 'buffer' },
    (_request: unknown, body: Buffer) =>
      Promise.resolve().then(() => readBody(body, settings.ANNALS_MAX_JSON_DEPTH)),
  );
  app.useGlobalPipes(new ValidationPipe());
  app.useGlobalFilters(new ProblemFilter(settings, logger));
  return app;
}

function addHooks(fastify: FastifyInstance, { settings, metrics }: Observer): void {
  fastify.addHook('onRequest', async (request, reply) => {
    const refusal = refusalOf(
      request.headers,
      request.routeOptions.url ?? '',
      settings.ANNALS_ADMIN_KEY,
    );
    return refusal ? sendProblem(reply, refusal) : undefined;
  });
  // A connection that is kept alive after its last reply would hold up a stop for over a minute.
  fastify.addHook('onSend', (_request, reply, payload, done) => {
    if (!fastify.server.listening) void reply.header('connection', 'close');
    done(null, payload);
  });
  fastify.addHook(
    'onResponse',
    ({ method, routeOptions }, { statusCode: status, elapsedTime }, done) => {
      metrics.requests.observe(
        { method, route: routeOptions.url ?? 'unknown', status },
        elapsedTime / 1000,
      );
      done();
    },
  );
}
