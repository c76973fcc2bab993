import { jsonSchema, type ModelMessage, tool, type ToolSet } from 'ai';
import type { ProfileClient } from '../../routes/profile.js';
import { Toolbox, type ToolOptions } from '../toolbox.js';

/** Annals' tools, for the `tools` of `generateText` and `streamText`. The model never picks the profile. */
export async function memoryTools(
  profile: ProfileClient,
  options: ToolOptions<ModelMessage> = {},
): Promise<ToolSet> {
  const toolbox = new Toolbox(profile, options);
  const tools: ToolSet = {};
  for (const definition of await toolbox.list()) {
    const { name, description, inputSchema } = definition;
    tools[name] = tool({
      description,
      inputSchema: jsonSchema(inputSchema),
      execute: (input, { messages, abortSignal }) =>
        toolbox.call(definition, input, messages, abortSignal),
    });
  }
  return tools;
}
