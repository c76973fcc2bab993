import { Controller, Param, Post } from '@nestjs/common';
import { Memory, MemoryId } from '#contracts';
import { ItemPath, Operation, PROFILE_ROUTE, Profiles, Refusal } from '#http';
import type { ProfileTransaction } from '#store';
import { Patience } from './patience.js';
import { complete, forget, restore } from './standing.js';

@Controller(`${PROFILE_ROUTE}/memories/:id`)
export class StandingController {
  constructor(
    private readonly profiles: Profiles,
    private readonly patience: Patience,
  ) {}

  @Post('forget')
  @Operation('Drop a memory and its source words from recall, and keep it', Memory)
  async forgetMemory(@Param({ schema: ItemPath }) path: ItemPath): Promise<Memory> {
    return this.change(path, forget);
  }

  @Post('restore')
  @Operation('Bring back a memory that is forgotten or archived', Memory)
  async restoreMemory(@Param({ schema: ItemPath }) path: ItemPath): Promise<Memory> {
    return this.change(path, restore);
  }

  @Post('complete')
  @Operation('End a task', Memory)
  async completeTask(@Param({ schema: ItemPath }) path: ItemPath): Promise<Memory> {
    return this.change(path, complete);
  }

  private async change(
    path: ItemPath,
    command: (transaction: ProfileTransaction, id: MemoryId) => Promise<void>,
  ): Promise<Memory> {
    const { profile, id } = await this.profiles.findItem(path, 'memory', MemoryId);
    const span = await profile.write(async (transaction) => {
      await command(transaction, id);
      return transaction.memories.find(id);
    });
    if (!span) throw Refusal.notFound('memory');
    await this.patience.untilIndexed(profile);
    return (await this.profiles.describerFor(path))(span);
  }
}
