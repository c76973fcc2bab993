import type { estypes } from '@elastic/elasticsearch';
import { ANALYSIS_VERSION } from '#domain';
import type { Settings } from '#settings';

const FILTER = { type: 'keyword', doc_values: false } as const;
const NUMBER = { type: 'long' } as const;

/** Only what Elasticsearch's core has: no analysis module, script or plugin. */
export const MAPPINGS: estypes.MappingTypeMapping = {
  dynamic: 'strict',
  _meta: { analysis: ANALYSIS_VERSION },
  _routing: { required: true },
  _source: { includes: ['card', 'occurrences', 'epoch', 'version', 'beatAt'] },
  // Each embedding model gets a field of its own, as wide as the first vector put in it.
  dynamic_templates: [
    {
      vectors: {
        path_match: 'vectors.*',
        mapping: {
          type: 'dense_vector',
          element_type: 'byte',
          similarity: 'cosine',
          index_options: { type: 'flat' },
        },
      },
    },
  ],
  properties: {
    profile: FILTER,
    /** `message`, `memory`, `tombstone`, `mark` or `heartbeat`. */
    kind: FILTER,
    id: { type: 'keyword' },
    epoch: NUMBER,
    version: NUMBER,
    beatAt: NUMBER,

    words: { type: 'text', analyzer: 'whitespace', index_options: 'freqs', similarity: 'words' },
    /** The same tokens without counts or length, so that only rarity scores. */
    terms: FILTER,
    length: NUMBER,
    vectors: { type: 'nested', dynamic: true },
    links: FILTER,

    tags: FILTER,
    saidAt: NUMBER,
    position: NUMBER,
    tiebreak: NUMBER,
    from: NUMBER,
    to: NUMBER,
    validFrom: NUMBER,
    validTo: NUMBER,
    expiresAt: NUMBER,
    recordedAt: NUMBER,

    card: { type: 'text', index: false },
    occurrences: { type: 'object', enabled: false },
  },
};

export function indexSettingsOf(settings: Settings): estypes.IndicesIndexSettings {
  return {
    number_of_shards: settings.ANNALS_INDEX_SHARDS,
    // A single node stays green, and replicas appear as nodes do.
    auto_expand_replicas: `0-${settings.ANNALS_INDEX_REPLICAS}`,
    // Publishing refreshes. Naming an interval also stops an idle shard from making a search wait.
    refresh_interval: '30s',
    similarity: { words: { type: 'BM25', k1: 0.9, b: 0.4 } },
  };
}
