import { setImmediate } from 'node:timers/promises';

/** How long a load may hold the event loop before other requests get a turn. */
const SLICE_MS = 8;

/** Gives a function for a long loop to await after each small piece of its work. */
export function timeSlicer(): () => Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() < sliceEnd) return;
    await setImmediate();
    sliceEnd = performance.now() + SLICE_MS;
  };
}
