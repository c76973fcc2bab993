import { Body, Controller, Get, Param, Post, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Guard } from '#access';
import { type MemoryId, Name, ToolCall, ToolList, ToolResult, ToolsQuery } from '#contracts';
import { Operation, OwnRoutes, PROFILE_ROUTE, ProfilePath, Profiles, Refusal } from '#http';
import { toolNamed, toolsOf } from './catalogue.js';
import { Mistake } from './tool.js';

const ToolPath = ProfilePath.extend({ name: Name });

/** Refusals of what the model asked for. Any other, such as a wrong key, is the application's to hear. */
const MODELS_OWN: readonly number[] = [400, 404, 409, 413, 422];

@Controller(`${PROFILE_ROUTE}/tools`)
export class ToolsController {
  constructor(
    private readonly profiles: Profiles,
    private readonly guard: Guard,
  ) {}

  @Get()
  @Operation('The tools for a model that this key may use', ToolList)
  async listTools(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Query({ schema: ToolsQuery }) { set }: ToolsQuery,
    @Req() request: FastifyRequest,
  ): Promise<ToolList> {
    await this.profiles.namespaceOf(path);
    const { grant } = this.guard.callerOf(request);
    const scopes = grant === 'everything' ? ['admin'] : (grant?.scopes ?? []);
    const usable = toolsOf(set).filter(
      ({ readOnly }) => scopes.includes('admin') || scopes.includes(readOnly ? 'read' : 'write'),
    );
    return ToolList.parse({ items: usable });
  }

  @Post(':name')
  @Operation("Carry out a model's call of a tool", ToolResult)
  async callTool(
    @Param({ schema: ToolPath }) path: ProfilePath & { name: string },
    @Body({ schema: ToolCall }) { arguments: input, ...chosen }: ToolCall,
    @Req() request: FastifyRequest,
  ): Promise<ToolResult> {
    await this.profiles.namespaceOf(path);
    const tool = toolNamed(path.name);
    if (!tool) throw new Refusal(404, 'There is no such tool. GET tools?set=all lists them.');
    if (tool.needsMessages && !chosen.messages)
      throw Refusal.ofFields(400, { field: 'messages', message: 'is needed by this tool' });
    const routes = new OwnRoutes(request, path);
    try {
      const isPinned = (id: MemoryId): Promise<boolean> => this.isPinned(path, id);
      return { ...(await tool.run(input, { ...chosen, routes, isPinned })), isError: false };
    } catch (error) {
      if (
        error instanceof Mistake ||
        (error instanceof Refusal && MODELS_OWN.includes(error.status))
      )
        return { text: error.message, isError: true };
      throw error;
    }
  }

  private async isPinned(path: ProfilePath, id: MemoryId): Promise<boolean> {
    const span = await (await this.profiles.find(path))?.read(({ memories }) => memories.find(id));
    return span ? (await this.profiles.describerFor(path))(span).pinned : false;
  }
}
