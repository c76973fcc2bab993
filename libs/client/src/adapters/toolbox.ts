import type { ProfileClient } from '../routes/profile.js';
import type { ToolCall, ToolDefinition, ToolsQuery } from '../types.js';
import { callHook, type Forgiving, report } from './carry-on.js';
import { noteOwnTools } from './own-tools.js';

const TIMEOUT_MS: number = 10_000;

export interface ToolOptions<Message>
  extends ToolsQuery, Pick<ToolCall, 'sessionId' | 'include'>, Forgiving<'tools'> {
  /** For the listing and for each call: 10,000 by default. */
  readonly timeoutMs?: number;
  /** Gets the shorter history that a tool has made. Without it, no such tool is offered. */
  readonly onMessages?: (messages: Message[]) => unknown;
}

/** Annals' tools for any framework. A failure leaves the model with no tools, or tells it in words. */
export class Toolbox<Message> {
  constructor(
    private readonly profile: ProfileClient,
    private readonly options: ToolOptions<Message>,
  ) {}

  async list(): Promise<ToolDefinition[]> {
    const { set, timeoutMs = TIMEOUT_MS, onMessages } = this.options;
    try {
      const tools = await this.profile.tools.list({ set, timeoutMs, retries: 0 });
      noteOwnTools(
        this.profile,
        tools.map(({ name }) => name),
      );
      return tools.filter(({ needsMessages }) => !needsMessages || onMessages !== undefined);
    } catch (error) {
      report(this.options, error, 'tools');
      return [];
    }
  }

  async call(
    { name, needsMessages }: ToolDefinition,
    input: unknown,
    history?: readonly Message[],
    signal?: AbortSignal,
  ): Promise<string> {
    const { sessionId, include, timeoutMs = TIMEOUT_MS, onMessages } = this.options;
    const messages = needsMessages ? history : undefined;
    try {
      const request = { sessionId, include, messages, signal, timeoutMs, retries: 0 };
      const {
        text,
        isError,
        messages: shorter,
      } = await this.profile.tools.call(name, input, request);
      if (shorter) callHook(() => onMessages?.(shorter));
      return isError ? `Error: ${text}` : text;
    } catch (error) {
      signal?.throwIfAborted();
      report(this.options, error, 'tools');
      return 'Error: memory is not available now. Carry on without it.';
    }
  }
}
