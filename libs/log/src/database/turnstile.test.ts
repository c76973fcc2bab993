import { expect, it } from 'vitest';
import { type Lane, Turnstile } from './turnstile.js';

it('lets requests go first, but not for ever, and survives a failure', async () => {
  const turnstile = new Turnstile();
  let order = '';
  const pass = (lane: Lane) => turnstile.pass(lane, async () => (order += lane[0]));
  const failing = turnstile.pass('request', () => Promise.reject(new Error('Failed')));
  const rest = [
    pass('background'),
    pass('background'),
    ...Array.from({ length: 8 }, () => pass('request')),
  ];
  await expect(failing).rejects.toThrow('Failed');
  await Promise.all(rest);
  expect(order).toBe('rrrrrrbrrb');
});
