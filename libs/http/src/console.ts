import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';

const FOLDER: string = join(
  dirname(createRequire(import.meta.url).resolve('#package')),
  'dist/apps/console',
);

/** The page shows what strangers wrote, and holds a key: only its own files run, and it calls only home. */
const GUARDS = {
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; '),
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
} as const;

/** The console's place is in the URL's fragment, so one page serves them all and no name reaches a log. */
export function serveConsole(app: NestFastifyApplication): void {
  const fastify: FastifyInstance = app.getHttpAdapter().getInstance();
  void fastify.register(async (scope) => {
    scope.addHook('onRequest', (_request, reply, done) => {
      void reply.headers(GUARDS);
      done();
    });
    // An asset is named for its content.
    await scope.register(fastifyStatic, {
      root: join(FOLDER, 'assets'),
      prefix: '/assets/',
      maxAge: '1y',
      immutable: true,
    });
    scope.get('/', (_request, reply) =>
      reply.sendFile('index.html', FOLDER, { maxAge: 0, immutable: false }),
    );
  });
}
