import { harmless } from '../../print/text.js';
import { oneLine } from './print/format.js';

const EVERY_MS = { terminal: 100, log: 5000 } as const;

/** On standard error: one line that changes on a terminal, and elsewhere a line now and then. */
export class Progress {
  private shownAt = -Infinity;

  show(doing: string): void {
    const { isTTY, columns } = process.stderr;
    if (performance.now() - this.shownAt < EVERY_MS[isTTY ? 'terminal' : 'log']) return;
    this.shownAt = performance.now();
    this.clear();
    process.stderr.write(isTTY ? oneLine(doing, (columns || 80) - 2) : `${oneLine(doing)}\n`);
  }

  say(text: string): void {
    this.clear();
    console.error(harmless(text));
  }

  clear(): void {
    if (!process.stderr.isTTY) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  }
}
