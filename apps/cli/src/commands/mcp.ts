import { Command, Option } from 'commander';
import { ToolList, ToolResult, ToolSet } from '#contracts';
import { segment } from '../client/client.js';
import { type Target, withClient } from '../client/connect.js';
import { repeated, withProfileOptions } from './options.js';

export const mcpCommand: Command = withProfileOptions(
  new Command('mcp').description('give an editor or an agent its memory, by MCP on stdio'),
)
  .option('--include <profile>', 'another profile for recall to read; may be repeated', repeated)
  .addOption(
    new Option('--tools <set>', 'all adds update').choices(ToolSet.options).default('core'),
  )
  .action(
    async ({ tools, include, ...target }: Target & { tools: ToolSet; include?: string[] }) => {
      const { serveStdio } = await import('#mcp');
      await withClient(target, { needsEmbedder: false, shares: true }, (client) =>
        serveStdio({
          list: async () => (await client.get('tools', ToolList, { set: tools })).items,
          call: (name, input) =>
            client.post(`tools/${segment(name)}`, ToolResult, { arguments: input, include }),
        }),
      );
    },
  );
