import { setImmediate } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Foreground } from './foreground.js';

it("holds other work back until a request's last statement", async () => {
  const endless = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(new AbortController().signal);
  onTestFinished(() => endless.mockRestore());
  const foreground = new Foreground();
  let order = '';
  const request = async () => {
    for (let statement = 0; statement < 5; statement++) {
      await foreground.during(() => setImmediate().then(() => setImmediate()));
      order += 'r';
    }
  };
  await Promise.all([request(), foreground.giveWay().then(() => (order += 'b'))]);
  expect(order).toBe('rrrrrb');
});

it('lets it go on beside a request that never ends', async () => {
  const foreground = new Foreground();
  void foreground.during(() => new Promise(() => {}));
  await expect(foreground.giveWay()).resolves.toBeUndefined();
});
