import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { environmentWith, MAIN } from './server.js';
import type { Environment } from './stores.js';

/** The official client, as an editor would hold it. */
async function editorOn(transport: Transport) {
  const client = new Client({ name: 'editor', version: '1.0.0' });
  await client.connect(transport);
  return {
    client,
    tools: async () => (await client.listTools()).tools.map(({ name }) => name),
    async use(name: string, input = {}) {
      const reply = await client.callTool({ name, arguments: input });
      const { content, isError } = CallToolResultSchema.parse(reply);
      return {
        text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''),
        isError,
      };
    },
  };
}

export function editorOverHttp(
  { url }: { url: string },
  query: Record<string, string>,
  key?: string,
) {
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
  const address = new URL(`/mcp?${new URLSearchParams(query)}`, url);
  return editorOn(new StreamableHTTPClientTransport(address, { requestInit: { headers } }));
}

export function editorOnStdio(settings: Environment, ...args: string[]) {
  const given = Object.entries(environmentWith(settings));
  return editorOn(
    new StdioClientTransport({
      command: process.execPath,
      args: [MAIN, 'mcp', ...args],
      env: Object.fromEntries(given.flatMap(([name, value]) => (value ? [[name, value]] : []))),
    }),
  );
}

export function idIn(text: string) {
  return /[\da-f]{8}-[\da-f-]{27}/.exec(text)?.[0];
}
