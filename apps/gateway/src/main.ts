import 'reflect-metadata';
import { runProcess } from '#host';
import { createGateway, UPSTREAM_SETTINGS } from '#services/gateway';

await runProcess('gateway', Object.values(UPSTREAM_SETTINGS), async (observer) => {
  const app = await createGateway(observer);
  return { app, close: () => app.close() };
});
