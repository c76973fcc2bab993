import type { Settings } from '#settings';
import type { Logger, Metrics } from '#telemetry';
import { ElasticsearchIndex } from './elasticsearch/elasticsearch-index.js';
import { InProcessIndex } from './in-process/in-process-index.js';
import type { ObserveChannel, SearchIndex } from './port.js';

export interface SearchContext {
  readonly settings: Settings;
  readonly logger: Logger;
  readonly metrics: Metrics;
}

/** The adapter that the settings choose. Nothing is loaded or connected until it is used. */
export function openSearchIndex({ settings, logger, metrics }: SearchContext): SearchIndex {
  const observe: ObserveChannel = (channel, seconds) => {
    metrics.recallChannels.observe({ channel }, seconds);
  };
  return settings.ELASTICSEARCH_URL === undefined
    ? new InProcessIndex({ maxBytes: settings.ANNALS_INDEX_BYTES, observe })
    : new ElasticsearchIndex(settings, logger, observe);
}
