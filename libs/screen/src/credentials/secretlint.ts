import type { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Stretch } from '#domain';
import { lazily } from '../detector.js';

type Rule = (typeof rules)[number];
type Context = Parameters<Rule['create']>[0];
type Source = Parameters<NonNullable<ReturnType<Rule['create']>['file']>>[0];

/**
 * Comments in the text must not switch detection off, and the rule for Google's files reads the
 * disk. The others pass over much (documented keys, keys cut short, most URLs), so ours stand in.
 */
const LEFT_OUT: RegExp = /-(?:filter-comments|gcp|aws|privatekey|basicauth)$/;
const REST_OF_TOKEN: RegExp = /[\w-]{0,256}/y;

const vendorRules = lazily(async () => {
  const preset = await import('@secretlint/secretlint-rule-preset-recommend');
  return preset.rules.filter(({ meta }) => !LEFT_OUT.test(meta.id));
});

/** Runs the rules without secretlint's core, whose profiler keeps marks of every run for good. */
export async function findBySecretlint(text: string): Promise<Stretch[]> {
  const found: Stretch[] = [];
  const context: Context = {
    sharedOptions: {},
    createTranslator: () => (id) => ({ message: '', messageId: String(id), data: undefined }),
    ignore: () => undefined,
    report: ({ range: [from, end] }) => {
      REST_OF_TOKEN.lastIndex = end;
      const to = end + (REST_OF_TOKEN.exec(text)?.[0].length ?? 0);
      // Words can have a key's form: "xoxo-from-all-of-us".
      if (/[\dA-Z]/.test(text.slice(from, to))) found.push({ from, to });
    },
  };
  const source = sourceOf(text);
  for (const rule of await vendorRules()) await rule.create(context, {}).file?.(source);
  return found;
}

/** As one long line: no rule that is used asks for lines. */
function sourceOf(content: string): Source {
  const positionOf = (column: number): { line: number; column: number } => ({ line: 1, column });
  return {
    content,
    contentType: 'text',
    hasBOM: false,
    ext: '.txt',
    filePath: 'message.txt',
    physicalFilePath: undefined,
    getFilePath: () => 'message.txt',
    getPhysicalFilePath: () => undefined,
    indexToPosition: positionOf,
    positionToIndex: ({ column }) => column,
    locationToRange: ({ start, end }) => [start.column, end.column],
    rangeToLocation: ([start, end]) => ({ start: positionOf(start), end: positionOf(end) }),
  };
}
