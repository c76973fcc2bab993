import { isObject, stringOr } from '../../json.js';
import type { ProfileClient } from '../../routes/profile.js';
import type { ToolDefinition } from '../../types.js';
import { Toolbox, type ToolOptions } from '../toolbox.js';
import { callIn } from './chat.js';

interface Described {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

interface ChatTool<Message> {
  type: 'function';
  function: Described & {
    function: (input: string, runner: { messages: Message[] }) => Promise<string>;
  };
}

export interface MemoryTools<Message> {
  /** For `chat.completions.create`, and for `runTools`, which calls them by itself. */
  readonly chat: ChatTool<Message>[];
  /** For `responses.create`. */
  readonly responses: (Described & { type: 'function'; strict: false })[];
  /** Carries out a tool call of either API. Null if it is not for one of these tools. */
  run(call: object, history?: readonly Message[]): Promise<string | null>;
}

/** Annals' tools, for the `openai` client. The model never picks the profile. */
export async function memoryTools<Message = unknown>(
  profile: ProfileClient,
  options: ToolOptions<Message> = {},
): Promise<MemoryTools<Message>> {
  const toolbox = new Toolbox(profile, options);
  const tools = await toolbox.list();
  return {
    chat: tools.map((tool) => ({
      type: 'function',
      function: {
        ...described(tool),
        function: (input, { messages }) => toolbox.call(tool, input, messages),
      },
    })),
    responses: tools.map((tool) => ({ ...described(tool), type: 'function', strict: false })),
    async run(call, history) {
      if (!isObject(call)) return null;
      const { name, input } =
        call.type === 'function_call'
          ? { name: stringOr(call.name), input: stringOr(call.arguments) }
          : callIn(call);
      const tool = tools.find((each) => each.name === name);
      return tool ? toolbox.call(tool, input, history) : null;
    },
  };
}

function described({ name, description, inputSchema }: ToolDefinition): Described {
  return { name, description, parameters: inputSchema };
}
