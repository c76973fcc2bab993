import { All, Controller, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { ownerOf } from './owner-of.js';
import { Upstreams } from './upstreams.js';

const REPLY_HEADERS = [
  'content-type',
  'content-length',
  'retry-after',
  'www-authenticate',
] as const;

@Controller()
export class ForwardController {
  constructor(private readonly upstreams: Upstreams) {}

  /** The path and the body go on as they came, for the service to judge. */
  @All('v1/*')
  async forward(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const { method, url: path, headers, body } = request;
    const left = new AbortController();
    reply.raw.once('close', () => {
      if (!reply.raw.writableFinished) left.abort();
    });
    const answer = await this.upstreams.send(ownerOf(method, path), {
      method,
      path,
      headers: { authorization: headers.authorization, 'content-type': headers['content-type'] },
      body: body instanceof Buffer ? body : null,
      signal: left.signal,
    });
    for (const name of REPLY_HEADERS)
      if (name in answer.headers) void reply.header(name, answer.headers[name]);
    await reply.status(answer.statusCode).send(answer.body);
  }
}
