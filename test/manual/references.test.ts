import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { everyUsage } from '../support/program.js';
import { ROOT } from '../support/stores.js';
import { commandsOn, PAGES, textOf } from './pages.js';

const prose = (page: string) => textOf(page).replace(/^```.*?^```/gms, '');
const anchorsOn = (page: string) =>
  [...prose(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe.each(PAGES)('%s', (page) => {
  it('links only to files and headings that exist', () => {
    const broken = [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
      ([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOn(target).includes(anchor));
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  it('names only scripts, commands and flags that exist', () => {
    const { scripts } = JSON.parse(textOf('package.json'));
    const named = [...textOf(page).matchAll(/npm run ([\w:-]+)/g)].map(([, name]) => name!);
    expect(named.filter((name) => !(name in scripts))).toEqual([]);

    const known = everyUsage();
    const inProse = [...prose(page).matchAll(/`(annals [^`]+)`/g)].map(([, text]) => text!);
    const used = [...commandsOn(page), ...inProse].flatMap((text) =>
      [
        ...text.matchAll(/(?:^|; |\| |npx |v1 )(annals (?!help)[a-z][\w-]*)( [a-z]+)?([^;|]*)/g),
      ].flatMap(([, command, word = '', rest]) => {
        const name = known.includes(command + word) ? command + word : command!;
        return [
          name,
          ...[...rest!.matchAll(/ (--?[a-z][\w-]*)/g)].map(([, flag]) => `${name} ${flag}`),
        ];
      }),
    );
    expect(used.filter((usage) => !known.includes(usage))).toEqual([]);
  });
});

it('lists every page in the README, and every command on its page', () => {
  expect(PAGES.slice(1).filter((page) => !textOf('README.md').includes(`(${page})`))).toEqual([]);
  const commands = everyUsage().flatMap((usage) => /^annals ([a-z][\w-]*)$/.exec(usage)?.[1] ?? []);
  const page = textOf('docs/command.md');
  expect(commands.filter((name) => !new RegExp(`\`${name}[ \`]`).test(page))).toEqual([]);
});
