import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/stores.js';

export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) =>
    name.endsWith('.md') ? `docs/${name}` : [],
  ),
];

export const textOf = (page: string) => readFileSync(join(ROOT, page), 'utf8');

/** The commands of a page's shell blocks. One goes on past a backslash, an open quote or a here-document. */
export function commandsOn(page: string) {
  const lines = [...textOf(page).matchAll(/^```sh\n(.*?)^```/gms)].flatMap(([, block]) =>
    block!.split('\n'),
  );
  const commands: string[] = [];
  let open = '';
  for (const line of lines) {
    open += open.split("'").length % 2 === 0 ? line : line.replace(/\s+# .*/, '');
    const goesOn =
      open.endsWith('\\') || open.split("'").length % 2 === 0 || /<<END(?!.*\nEND$)/s.test(open);
    if (!goesOn && open !== '') commands.push(open);
    open = goesOn ? `${open}\n` : '';
  }
  return commands;
}
