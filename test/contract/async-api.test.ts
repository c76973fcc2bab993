import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Parser } from '@asyncapi/parser';
import { format } from 'prettier';
import { expect, it } from 'vitest';
import { asyncApi, eventSchemas } from '#contracts';
import { VERSION } from '#settings';

const FOLDER = fileURLToPath(new URL('../../docs/schemas/', import.meta.url));

it("describes the topics in a way that AsyncAPI's own parser accepts", async () => {
  const { document, diagnostics } = await new Parser().parse(
    JSON.stringify(asyncApi('annals', VERSION)),
  );
  expect(diagnostics.filter(({ severity }) => severity === 0)).toEqual([]);
  expect(
    document
      ?.channels()
      .all()
      .map((channel) => channel.address()),
  ).toEqual(['annals.conversations', 'annals.conversations.rejected', 'annals.memories']);
});

// `npm test -- async-api --update` writes them again.
it('has the current schemas in the manual', async () => {
  const files = Object.entries({ asyncapi: asyncApi('annals', VERSION), ...eventSchemas() });
  for (const [name, json] of files) {
    const text = await format(JSON.stringify(json), { parser: 'json', printWidth: 100 });
    await expect(text).toMatchFileSnapshot(`${FOLDER}${name}.json`);
  }
  expect(readdirSync(FOLDER)).toHaveLength(files.length);
});
