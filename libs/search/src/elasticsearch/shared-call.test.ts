import { setImmediate } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { sharedCall } from './shared-call.js';

describe('a shared call', () => {
  it('gives those who come during one call the next, though that one fails', async () => {
    let calls = 0;
    const ask = sharedCall(async () => {
      const number = ++calls;
      await setImmediate();
      if (number === 1) throw new Error('down');
      return number;
    });
    const first = ask();
    await Promise.resolve();
    const later = [ask(), ask()];
    await expect(first).rejects.toThrow('down');
    expect(await Promise.all(later)).toEqual([2, 2]);
  });
});
