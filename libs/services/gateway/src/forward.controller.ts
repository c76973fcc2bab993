import { Readable } from 'node:stream';
import { All, Controller, Inject, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Dispatcher } from 'undici';
import { SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { credentialsOf } from './credentials.js';
import { ownerOf } from './owner-of.js';
import { Upstreams } from './upstreams.js';

export const FORWARDED_ROUTE: string = 'v1/*';

const REPLY_HEADERS = [
  'cache-control',
  'content-disposition',
  'content-length',
  'content-type',
  'retry-after',
  'www-authenticate',
] as const;

@Controller()
export class ForwardController {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly upstreams: Upstreams,
  ) {}

  /** The path and the body go on as they came, for the service to judge. */
  @All(FORWARDED_ROUTE)
  async forward(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const { method, url: path, headers, body } = request;
    const left = new AbortController();
    reply.raw.once('close', () => {
      if (!reply.raw.writableFinished) left.abort();
    });
    const answer = await this.upstreams.send(ownerOf(method, path), {
      method,
      path,
      headers: {
        ...credentialsOf(headers, this.settings),
        'content-type': headers['content-type'],
        'content-length': body instanceof Readable ? headers['content-length'] : undefined,
      },
      body: body instanceof Buffer || body instanceof Readable ? body : null,
      signal: left.signal,
    });
    await passOn(answer, reply);
  }
}

export function passOn(answer: Dispatcher.ResponseData, reply: FastifyReply): FastifyReply {
  for (const name of REPLY_HEADERS)
    if (name in answer.headers) void reply.header(name, answer.headers[name]);
  return reply.status(answer.statusCode).send(answer.body);
}
