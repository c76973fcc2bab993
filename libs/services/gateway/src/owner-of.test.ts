import { expect, it } from 'vitest';
import { ownerOf } from './owner-of.js';

it.each([
  ['GET', '/v1/namespaces', 'ingest'],
  ['GET', '/v1/namespaces/rebuild', 'ingest'],
  ['GET', '/v1/namespaces/a/profiles?limit=1', 'ingest'],
  ['GET', '/v1/namespaces/a/erasures/1', 'ingest'],
  ['GET', '/v1/namespaces/a/profiles/export', 'retriever'],
  ['GET', '/v1/namespaces/a/profiles/p/export?speaker=a/b', 'ingest'],
  ['HEAD', '/v1/namespaces/a/profiles/p/consent', 'ingest'],
  ['DELETE', '/v1/namespaces/a/profiles/recall', 'ingest'],
  ['POST', '/v1/namespaces/a/profiles/p/recall', 'retriever'],
  ['POST', '/v1/namespaces/a/profiles/p/rebuild', 'projector'],
  ['POST', '/v1/namespaces/a/profiles/p/tools/list', 'retriever'],
  ['POST', '/v1/namespaces/a/profiles/p/tools/forget', 'ingest'],
  ['POST', '/v1/namespaces/a/profiles/p/summary', 'retriever'],
  ['POST', '/v1/namespaces/a/profiles/p/context/filter', 'retriever'],
  ['POST', '/v1/namespaces/a/profiles/p/compact', 'ingest'],
  ['PUT', '/v1/namespaces/a/profiles/p/sessions/context/scratchpad', 'ingest'],
  ['GET', '/v1/namespaces/a/profiles/p/sessions/s/scratchpad', 'retriever'],
  ['GET', '/v1/whoami', 'ingest'],
  ['GET', '/v1/namespaces/a/profiles/p/usage?days=7', 'ingest'],
  ['GET', '/v1/namespaces/a/profiles/p/ingestions/1/candidates', 'ingest'],
  ['GET', '/v1/namespaces/a/profiles/p/memories/1/evidence', 'retriever'],
  ['POST', '/v1/rebuild', 'projector'],
])('sends %s %s to %s', (method, url, service) => {
  expect(ownerOf(method, url)).toBe(service);
});
