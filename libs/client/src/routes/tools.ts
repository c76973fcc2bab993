import { type Options, Resource, type Rest } from '../http/routes.js';
import { path } from '../http/url.js';
import type { ToolCall, ToolDefinition, ToolResult, ToolsQuery } from '../types.js';

/** The tools that a model may be given. */
export class Tools extends Resource {
  /** Those that the key may use. */
  async list(query?: Options<ToolsQuery>): Promise<ToolDefinition[]> {
    return (await this.routes.get<{ items: ToolDefinition[] }>('/tools', query)).items;
  }

  /** `input` is as the model gave it: an object, or its JSON. */
  async call<Message>(
    name: string,
    input: unknown,
    options?: Rest<ToolCall, 'arguments' | 'messages'> & { messages?: readonly Message[] },
  ): Promise<Omit<ToolResult, 'messages'> & { messages?: Message[] }> {
    return this.routes.once('POST', path`/tools/${name}`, { ...options, arguments: input });
  }
}
