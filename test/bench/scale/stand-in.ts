import { fork } from 'node:child_process';
import { once } from 'node:events';
import { call } from '../../support/api.js';

/** With the default model's name and width, a store that it loaded opens under that model as it is. */
const MODEL = 'Xenova/all-MiniLM-L6-v2';

export type StandIn = Awaited<ReturnType<typeof startStandIn>>;

export async function startStandIn() {
  const child = fork(new URL('stand-in.process.ts', import.meta.url));
  const [{ port }] = await once(child, 'message');
  const url = `http://127.0.0.1:${port}/v1`;
  return {
    settings: { ANNALS_EMBEDDING_BASE_URL: url, ANNALS_EMBEDDING_MODEL: MODEL },
    used: async () =>
      (await call<{ calls: number; texts: number; characters: number }>('GET', url)).body,
    stop: () => child.kill(),
  };
}
