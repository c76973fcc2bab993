import { setImmediate, setTimeout } from 'node:timers/promises';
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

it('holds unhurried work through the gaps between requests, but not for ever', async () => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  const foreground = new Foreground();
  await foreground.during(async () => {});
  let hasGoneOn = false;
  const waiting = foreground.awaitLull(new AbortController().signal).then(() => (hasGoneOn = true));
  await setTimeout(100);
  expect(hasGoneOn).toBe(false);

  void foreground.during(() => new Promise(() => {}));
  clock.mockReturnValue(1000);
  await waiting;
});
