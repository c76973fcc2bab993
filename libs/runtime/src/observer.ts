import type { Settings } from '#settings';
import { createLogger, type Logger, Metrics, startTracing } from '#telemetry';

/** What every process has, whether or not it holds data: its settings, and the means to report. */
export interface Observer {
  readonly settings: Settings;
  readonly logger: Logger;
  readonly metrics: Metrics;
}

export async function observe(
  service: string,
  settings: Settings,
): Promise<Observer & { close(): Promise<void> }> {
  const isTraced = settings.OTEL_EXPORTER_OTLP_ENDPOINT !== undefined;
  return {
    settings,
    logger: createLogger(settings.ANNALS_LOG_LEVEL, service),
    metrics: new Metrics(),
    close: isTraced
      ? await startTracing(service === 'annals' ? service : `annals-${service}`)
      : () => Promise.resolve(),
  };
}
