import { expect, it } from 'vitest';
import { z } from 'zod';
import { request, withQuery } from './request.js';

it('sends nothing to a route that a name of dots would turn into another', async () => {
  await expect(request('DELETE', 'v1/namespaces/default/profiles/..', z.unknown())).rejects.toThrow(
    /dots/,
  );
});

it('encodes a query, and leaves out only what is absent or empty', () => {
  expect(withQuery('memories', { q: 'a&b=c', cursor: 0, type: null, asOf: '' })).toBe(
    'memories?q=a%26b%3Dc&cursor=0',
  );
});
