import { destination, type Level, type Logger, pino, stdTimeFunctions } from 'pino';
import { currentTraceId } from './tracing.js';

export type { Logger };

/** JSON lines on standard error, which leaves standard output to the command's own result. */
export function createLogger(level: Level | 'silent', service = 'annals'): Logger {
  return pino(
    {
      level,
      base: { service },
      mixin: () => ({ traceId: currentTraceId() }),
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: withoutText },
    },
    destination({ fd: 2, sync: true }),
  );
}

/** An error's message may quote what a user wrote, so logs get its kind and its stack alone. */
function withoutText(error: unknown): object {
  if (!(error instanceof Error)) return { name: typeof error };
  const frames = (error.stack ?? '').slice(String(error).length).split('\n');
  return {
    name: error.constructor.name,
    code: 'code' in error ? error.code : undefined,
    kind: 'kind' in error ? error.kind : undefined,
    stack: frames.filter((line) => line.startsWith('    at ')).map((line) => line.trim()),
  };
}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && error.message === '') return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
