import type { Memory } from '#contracts';
import { truncate } from '../text/clean-text.js';
import { isByPerson, type Note, voiceName } from './note.js';

const MAX_ITEM_LENGTH: number = 600;

export interface Section {
  readonly heading: string;
  /** The most needed first. */
  readonly items: readonly Item[];
}

export interface Item {
  readonly line: string;
  /** Where it stands among those that are kept, if that is not by need. */
  readonly order?: number;
}

/** The sections take turns to add an item, so that a long one does not crowd out the rest. */
export function sectionsWithin(
  sections: readonly Section[],
  budget: number,
  measure: (lines: readonly string[]) => number,
): string[] {
  const kept = new Set<Item>();
  const write = (): string[] =>
    sections.flatMap(({ heading, items }) => {
      const own = items.filter((item) => kept.has(item));
      own.sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
      return own.length > 0 ? [heading, ...own.map(({ line }) => line)] : [];
    });
  const frame = measure(['']);
  const longest = Math.max(0, ...sections.map(({ items }) => items.length));
  const begun = new Set<string>();
  let room = budget - frame;
  for (let rank = 0; rank < longest; rank++) {
    for (const { heading, items } of sections) {
      const item = items[rank];
      if (!item) continue;
      const size = measure([...(begun.has(heading) ? [] : [heading]), item.line]) - frame;
      if (size > room) continue;
      kept.add(item);
      begun.add(heading);
      room -= size;
    }
  }
  // Tokens may join or part where lines meet, so only the whole can be trusted.
  for (const item of [...kept].reverse()) {
    if (measure(write()) <= budget) break;
    kept.delete(item);
  }
  return write();
}

/** With who said it and when, which come first so that its words cannot begin a Markdown block. */
export function memoryItem(memory: Memory, profile?: string): Item {
  const { origin, speaker, occurredAt, saidAt, content } = memory;
  const isMachine = origin === 'assistant' || origin === 'tool' || origin === 'derived';
  const from = isMachine ? origin : voiceName('human', speaker);
  const where = profile === undefined ? '' : `, in ${profile}`;
  return {
    line: `- ${occurredAt ?? saidAt.slice(0, 10)}, ${inline(from + where)}: ${inline(content)}`,
  };
}

export function noteItem(note: Note, order = 0): Item {
  const from = isByPerson(note) ? inline(note.from) : note.from;
  return { line: `- (${from}) ${inline(note.text)}`, order };
}

/** On one line, and with no link, image or HTML that a reader of Markdown would act on. */
export function inline(text: string): string {
  const cut = text.length > MAX_ITEM_LENGTH ? `${truncate(text, MAX_ITEM_LENGTH)}…` : text;
  return cut
    .replace(/[\s\u0085]+/g, ' ')
    .replace(/<(?=[a-z/!?])/gi, '&lt;')
    .replaceAll('](', ']\\(')
    .trim();
}
