import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { mcpServerOf, type Toolbox } from './mcp-server.js';

/** Keeps no session, so any replica can take any request. */
export async function answerHttp(
  toolbox: Toolbox,
  headers: Headers,
  parsedBody: unknown,
): Promise<Response> {
  const server = mcpServerOf(toolbox);
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    const request = new Request('http://localhost/mcp', { method: 'POST', headers });
    return await transport.handleRequest(request, { parsedBody });
  } finally {
    await server.close();
  }
}
