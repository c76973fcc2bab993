import { z } from 'zod';
import { Name } from './fields.js';
import { FormatName } from './ingestion.js';

/** `all` adds the tools by which a model rewrites its memory and its own context. */
export const ToolSet = z.enum(['core', 'all']);
export type ToolSet = z.infer<typeof ToolSet>;

export const ToolsQuery = z.strictObject({ set: ToolSet.default('core') });
export type ToolsQuery = z.infer<typeof ToolsQuery>;

export const ToolDefinition = z
  .object({
    name: z.string(),
    description: z.string(),
    inputSchema: z.looseObject({ type: z.literal('object') }).describe('JSON Schema.'),
    readOnly: z.boolean(),
    needsMessages: z.boolean().describe('Whether a call must bring the conversation.'),
  })
  .meta({ id: 'ToolDefinition' });
export type ToolDefinition = z.infer<typeof ToolDefinition>;

export const ToolList = z.object({ items: z.array(ToolDefinition) });
export type ToolList = z.infer<typeof ToolList>;

/** Only `arguments` comes from the model. */
export const ToolCall = z.strictObject({
  arguments: z.unknown().optional().describe('As the model gave them: an object, or its JSON.'),
  sessionId: Name.optional(),
  include: z.array(Name).optional().describe('More profiles for `recall` to read.'),
  messages: z.array(z.unknown()).optional().describe('For the tools that shorten a context.'),
  format: FormatName.optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

export const ToolResult = z
  .object({
    text: z.string().describe('For the model.'),
    isError: z.boolean().describe('True when the text tells the model what to mend.'),
    recallId: z.uuid().optional().describe('Takes feedback.'),
    messages: z.array(z.unknown()).optional().describe('The context to go on with.'),
  })
  .meta({ id: 'ToolResult' });
export type ToolResult = z.infer<typeof ToolResult>;
