import { Controller, Param, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Ingestion, Memory, MemoryId } from '#contracts';

import { ItemPath, Operation, PROFILE_ROUTE, Profiles, Refusal } from '#http';
import { Waiting } from '../waiting.js';
import { approve } from './approve.js';

@Controller(PROFILE_ROUTE)
export class ApproveController {
  constructor(
    private readonly profiles: Profiles,
    private readonly waiting: Waiting,
  ) {}

  @Post('memories/:id/approve')
  @Operation('Let a quarantined memory be recalled', Memory, Ingestion)
  async approveMemory(
    @Param({ schema: ItemPath }) path: ItemPath,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Memory | Ingestion> {
    const { profile, id } = await this.profiles.findItem(path, 'memory', MemoryId);
    const ingestionId = await profile.write((transaction) => approve(transaction, id));
    const ingestion = ingestionId && (await this.waiting.untilEnded(profile, ingestionId));
    if (ingestion?.status === 'pending') {
      void reply.status(202);
      return ingestion;
    }
    const span = await profile.read((view) => view.memories.find(id));
    if (!span) throw Refusal.notFound('memory');
    return (await this.profiles.describerFor(path))(span);
  }
}
