import { z } from 'zod';
import type { MemoryId, ToolCall, ToolDefinition, ToolResult, ToolSet } from '#contracts';
import type { OwnRoutes } from '#http';

/** What the application chose. The model has no say in any of it. */
export interface Scope extends Omit<ToolCall, 'arguments'> {
  readonly routes: Pick<OwnRoutes, 'call'>;
  isPinned(id: MemoryId): Promise<boolean>;
}

/** Something that the model can put right, so it is told, and the application is not. */
export class Mistake extends Error {}

export interface Tool extends ToolDefinition {
  readonly set: ToolSet;
  run(input: unknown, scope: Scope): Promise<Omit<ToolResult, 'isError'>>;
}

interface Design<Input> extends Pick<Tool, 'name' | 'description' | 'set' | 'readOnly'> {
  readonly needsMessages?: boolean;
  readonly input: z.ZodType<Input>;
  readonly run: (input: Input, scope: Scope) => ReturnType<Tool['run']>;
}

export function defineTool<Input>({ input, run, ...design }: Design<Input>): Tool {
  const { $schema, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return {
    needsMessages: false,
    ...design,
    inputSchema: { ...schema, type: 'object' },
    run(given, scope) {
      const { success, data, error } = input.safeParse(objectIn(given));
      if (!success) throw new Mistake(z.prettifyError(error));
      return run(data, scope);
    },
  };
}

/** Some providers hand over a call's arguments as JSON text, which is empty if there are none. */
function objectIn(given: unknown): unknown {
  if (typeof given !== 'string') return given ?? {};
  try {
    return JSON.parse(given.trim() || '{}');
  } catch {
    throw new Mistake('The arguments are not valid JSON.');
  }
}
