import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { breaksBetween } from './api-breaks.js';

const released = readFileSync(new URL('0.1.0/openapi.json', import.meta.url), 'utf8');
const RECALL = '/v1/namespaces/{namespace}/profiles/{profile}/recall';

function partsOf(api = JSON.parse(released)) {
  const body = api.paths[RECALL].post.requestBody.content['application/json'].schema;
  return { api, body, result: api.components.schemas.Result };
}

function breaksAfter(change: (parts: ReturnType<typeof partsOf>) => unknown) {
  const parts = partsOf();
  change(parts);
  return breaksBetween(JSON.parse(released), parts.api).join('\n');
}

it.each<[string, Parameters<typeof breaksAfter>[0]]>([
  ['recall is gone', ({ api }) => delete api.paths[RECALL].post],
  ['body.limit is gone', ({ body }) => delete body.properties.limit],
  ['body.limit changed whether it is required', ({ body }) => body.required.push('limit')],
  ['body.limit changed its default', ({ body }) => (body.properties.limit.default = 5)],
  ['body.limit has a tighter maximum', ({ body }) => (body.properties.limit.maximum = 50)],
  ['body.thinkingLevel lost high', ({ body }) => body.properties.thinkingLevel.enum.pop()],
  ['results[].score is gone', ({ result }) => delete result.properties.score],
  ['results[].score changed its type', ({ result }) => (result.properties.score.type = 'string')],
  ['results[].score changed whether it may be null', ({ result }) => (result.properties.score.nullable = true)],
  ['results[].kind changed whether it is required', ({ result }) => result.required.shift()],
])('notices that %s', (fault, change) => {
  expect(breaksAfter(change)).toContain(fault);
});

it('lets a release add routes, optional fields and values', () => {
  const breaks = breaksAfter(({ api, body, result }) => {
    api.paths['/v1/more'] = api.paths[RECALL];
    body.properties.more = result.properties.more = { type: 'string' };
    body.properties.thinkingLevel.enum.push('higher');
    result.required.push('more');
  });
  expect(breaks).toBe('');
});
