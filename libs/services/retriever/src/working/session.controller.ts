import { Controller, Get, Param } from '@nestjs/common';
import type { z } from 'zod';
import { Name, Scratchpad, WholeResult } from '#contracts';
import { ItemPath, Operation, PROFILE_ROUTE, Profiles, Refusal } from '#http';
import { wholeResult } from '#working';
import { unlessErased } from '../unless-erased.js';
import { scratchpadIn } from './scratchpad.js';

const ResultPath = ItemPath.extend({ pointer: Name });

@Controller(`${PROFILE_ROUTE}/sessions/:id`)
export class SessionController {
  constructor(private readonly profiles: Profiles) {}

  @Get('scratchpad')
  @Operation("A session's scratchpad", Scratchpad)
  async getScratchpad(@Param({ schema: ItemPath }) path: ItemPath): Promise<Scratchpad> {
    const profile = await this.profiles.find(path);
    const content = await unlessErased(profile?.read((view) => scratchpadIn(view, path.id)));
    return { content: content ?? '' };
  }

  @Get('results/:pointer')
  @Operation('The whole of the tool result that a digest points to', WholeResult)
  async getResult(
    @Param({ schema: ResultPath }) path: z.infer<typeof ResultPath>,
  ): Promise<WholeResult> {
    const profile = await this.profiles.find(path);
    const content = await unlessErased(
      profile?.read((view) => wholeResult(view, path.id, path.pointer)),
    );
    if (content !== null) return { content };
    throw new Refusal(
      404,
      'This session has no such result. It is stored once its message has been compacted or ingested.',
    );
  }
}
