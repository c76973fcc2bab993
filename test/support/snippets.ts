import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './stores.js';

/** The TypeScript blocks of docs/integrations.md, as one program. */
export function integrationSnippets() {
  const page = readFileSync(join(ROOT, 'docs/integrations.md'), 'utf8');
  return [...page.matchAll(/^```ts\n([^]*?)^```/gm)].map(([, code]) => code).join('\n');
}
