import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import type { ToolDefinition, ToolResult } from '#contracts';
import { VERSION } from '#settings';
import { messageOf } from '#telemetry';

const INSTRUCTIONS: string =
  'Annals is long-term memory that outlasts this conversation. Recall before you answer from ' +
  'what may have been said earlier, and remember what will matter later.';

/** One profile's tools. Which profile is settled before a model is heard from. */
export interface Toolbox {
  list(): Promise<readonly ToolDefinition[]>;
  call(name: string, input: unknown): Promise<ToolResult>;
}

export function mcpServerOf(toolbox: Toolbox): McpServer {
  const mcp = new McpServer(
    { name: 'annals', version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  // An MCP server is not shown the conversation, and cannot change it.
  const offered = async (): Promise<ToolDefinition[]> =>
    (await toolbox.list()).filter(({ needsMessages }) => !needsMessages);

  mcp.server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: (await offered()).map(({ name, description, inputSchema, readOnly }) => ({
      name,
      description,
      inputSchema,
      // No tool erases: what one forgets or replaces can be brought back.
      annotations: { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false },
    })),
  }));
  mcp.server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    try {
      if (!(await offered()).some(({ name }) => name === params.name))
        throw new McpError(ErrorCode.InvalidParams, 'There is no such tool.');
      const { text, isError } = await toolbox.call(params.name, params.arguments);
      return { content: [{ type: 'text', text }], isError };
    } catch (error) {
      if (error instanceof McpError) throw error;
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
    }
  });
  return mcp;
}
