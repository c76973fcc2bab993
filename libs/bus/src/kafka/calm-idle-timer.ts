import { createRequire } from 'node:module';

interface RequestQueue {
  readonly pending: readonly unknown[];
  readonly throttledUntil: number;
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

/** With nothing to wait for, each of kafkajs's connections still wakes every millisecond. */
export function calmIdleTimer(): void {
  const load: (path: string) => { prototype: RequestQueue } = createRequire(import.meta.url);
  const { prototype } = load('kafkajs/src/network/requestQueue');
  const schedule = prototype.scheduleCheckPendingRequests;
  prototype.scheduleCheckPendingRequests = function () {
    if (this.pending.length > 0 || this.throttledUntil > Date.now()) schedule.call(this);
  };
}
