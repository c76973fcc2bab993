import { z } from 'zod';
import { Shortened, Text } from '#contracts';
import { defineTool, type Scope, type Tool } from './tool.js';

const index = z.number().int().min(0);

export const summariseContext: Tool = defineTool({
  name: 'summarise_context',
  description: 'Replace a span of this conversation with a summary of it, to make room.',
  set: 'all',
  readOnly: true,
  needsMessages: true,
  input: z.strictObject({
    from: index.describe('The first message of the span, counted from 0.'),
    to: index.describe('Its last message.'),
  }),
  run: (span, scope) => shorten('context/summarise', span, scope),
});

export const filterContext: Tool = defineTool({
  name: 'filter_context',
  description: 'Drop the turns of this conversation that do not bear on the work in hand.',
  set: 'all',
  readOnly: true,
  needsMessages: true,
  input: z.strictObject({ criterion: Text.describe('What the turns to keep are about.') }),
  run: (criterion, scope) => shorten('context/filter', criterion, scope),
});

async function shorten(
  route: string,
  input: object,
  { routes, messages: given, format }: Scope,
): ReturnType<Tool['run']> {
  const body = { ...input, messages: given, format };
  const { messages, tokens } = await routes.call('POST', route, Shortened, body);
  return { text: `The context now has ${messages.length} messages, ${tokens} tokens.`, messages };
}
