import {
  type DynamicModule,
  type NestApplicationOptions,
  UnsupportedMediaTypeException,
} from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Observer } from '#runtime';
import { foreignHeaderIn } from './access.js';
import { ProblemFilter, sendProblem } from './problems.js';
import { parseQueryString } from './query-string.js';
import { Refusal } from './refusal.js';
import { traceRequests } from './trace-requests.js';
import { ValidationPipe } from './validation.js';

/** Far past any name's limit, so that a long name gets the error that names that limit. */
const MAX_PARAMETER_LENGTH: number = 16_384;

const NDJSON: string = 'application/x-ndjson';

/** What differs between a service and the gateway before it. */
export interface Door {
  /** Adds the hooks that decide who comes in. */
  guard(fastify: FastifyInstance, app: NestFastifyApplication): void;
  readJson(body: Buffer, maxDepth: number): unknown;
  /** Whether a route takes JSON Lines. Its `body` is then the stream, with no limit on its size. */
  streams(route: string): boolean;
}

/** A Nest application with Annals' rules for access, bodies and errors. It does not listen yet. */
export async function createApp(
  module: DynamicModule,
  observer: Observer,
  door: Door,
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
  door.guard(fastify, app);
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser(
    'application/json',
    { parseAs: 'buffer' },
    (_request: unknown, body: Buffer) =>
      Promise.resolve().then(() => door.readJson(body, settings.ANNALS_MAX_JSON_DEPTH)),
  );
  fastify.addContentTypeParser(NDJSON, ({ routeOptions }, body, done) => {
    if (door.streams(routeOptions.url ?? '')) done(null, body);
    else done(new UnsupportedMediaTypeException());
  });
  app.useGlobalPipes(new ValidationPipe());
  app.useGlobalFilters(new ProblemFilter(settings, logger));
  return app;
}

function addHooks(fastify: FastifyInstance, { settings, metrics }: Observer): void {
  if (settings.ANNALS_ADMIN_KEY === undefined) {
    fastify.addHook('onRequest', ({ headers }, _reply, done) => {
      done(foreignHeaderIn(headers) ?? undefined);
    });
  }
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
