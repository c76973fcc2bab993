import { describeSearchIndex } from '../contract/search-index.fixtures.js';
import { openIndex, searchSettings } from './search.fixtures.js';

// One shard for the profiles of every test, so that each has strangers beside it.
const index = openIndex(searchSettings());

describeSearchIndex('the Elasticsearch index', () => index, { propertyRuns: 4 });
