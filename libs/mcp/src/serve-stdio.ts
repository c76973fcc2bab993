import { once } from 'node:events';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { mcpServerOf, type Toolbox } from './mcp-server.js';

/** Serves until the editor closes standard input, and what it had asked for by then is answered. */
export async function serveStdio(toolbox: Toolbox): Promise<void> {
  const underWay = new Set<Promise<unknown>>();
  const noted = <Result>(work: Promise<Result>): Promise<Result> => {
    const settled: Promise<unknown> = Promise.allSettled([work]).then(() =>
      underWay.delete(settled),
    );
    underWay.add(settled);
    return work;
  };
  const server = mcpServerOf({
    list: () => noted(toolbox.list()),
    call: (name, input) => noted(toolbox.call(name, input)),
  });
  await server.connect(new StdioServerTransport());
  await once(process.stdin, 'end');
  do {
    await Promise.all(underWay);
    await new Promise(setImmediate);
  } while (underWay.size > 0);
  await server.close();
}
