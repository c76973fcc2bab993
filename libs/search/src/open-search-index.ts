import type { Settings } from '#settings';
import type { Logger, Metrics } from '#telemetry';
import { InProcessIndex } from './in-process/in-process-index.js';
import type { SearchIndex } from './port.js';

export function openSearchIndex({
  settings,
}: {
  settings: Settings;
  logger: Logger;
  metrics: Metrics;
}): SearchIndex {
  return new InProcessIndex({ maxBytes: settings.ANNALS_INDEX_BYTES });
}
