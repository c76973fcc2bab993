import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { isDatabaseFault, NoSuchNamespaceError, NoSuchProfileError } from '#log';
import type { Settings } from '#settings';
import type { Logger } from '#telemetry';
import { TranscriptError } from '#transcripts';
import { Refusal } from './refusal.js';

export function sendProblem(reply: FastifyReply, refusal: Refusal): FastifyReply {
  if (refusal.status === 401) void reply.header('www-authenticate', 'Bearer');
  if (refusal.status === 503 || refusal.status === 429)
    void reply.header('retry-after', String(refusal.retryAfterSeconds ?? 1));
  return reply.status(refusal.status).type('application/problem+json').send(refusal.toProblem());
}

/** Every failure leaves as RFC 9457 problem details. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(
    private readonly settings: Settings,
    private readonly logger: Logger,
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    void sendProblem(reply, this.refusalFor(error, reply.request));
  }

  private refusalFor(error: unknown, { method, url }: FastifyRequest): Refusal {
    if (error instanceof Refusal) return error;
    if (error instanceof NoSuchProfileError) return erasedMeanwhile(error, method);
    if (error instanceof TranscriptError) {
      return new Refusal(400, error.message, [{ field: error.field, message: error.message }]);
    }
    const status = statusOf(error);
    if (status === 404 && url.includes('//'))
      return new Refusal(400, 'A name in the URL is empty.');
    if (status === 404) return new Refusal(404, 'There is no such route. /docs lists them.');
    if (status === 415)
      return new Refusal(
        415,
        'Send the body as JSON, with Content-Type: application/json, or an import as application/x-ndjson.',
      );
    if (status === 413) {
      const limit = `${this.settings.ANNALS_MAX_REQUEST_BYTES} bytes (ANNALS_MAX_REQUEST_BYTES)`;
      return new Refusal(413, `The request is over the limit of ${limit}. Send it in parts.`);
    }
    if (status < 500 && error instanceof Error) return new Refusal(status, error.message);
    this.logger.error({ error }, 'A request failed');
    if (isDatabaseFault(error))
      return new Refusal(503, 'The database cannot serve this now. It is safe to send it again.');
    return new Refusal(
      500,
      'Annals could not finish this request, and its log says why. It is safe to send it again.',
    );
  }
}

function erasedMeanwhile(error: NoSuchProfileError, method: string): Refusal {
  const what = error instanceof NoSuchNamespaceError ? 'namespace' : 'profile';
  const erased = `The ${what} was erased while this request was under way`;
  if (method === 'GET' || method === 'HEAD') return new Refusal(404, `${erased}.`);
  const cure = what === 'profile' ? ' To begin the profile afresh, send it again.' : '';
  return new Refusal(409, `${erased}, and nothing of the request is kept.${cure}`);
}

function statusOf(error: unknown): number {
  if (error instanceof HttpException) return error.getStatus();
  const status = error instanceof Error && 'statusCode' in error ? error.statusCode : undefined;
  return typeof status === 'number' ? status : 500;
}
