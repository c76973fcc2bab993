import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Act, ActId, ActsQuery, type Page, pageOf } from '#contracts';
import { ItemPath, Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles, Refusal } from '#http';
import { describeAct } from '#store';
import { Patience } from './patience.js';

@Controller(`${PROFILE_ROUTE}/acts`)
export class ActsController {
  constructor(
    private readonly profiles: Profiles,
    private readonly limits: Limits,
    private readonly patience: Patience,
  ) {}

  @Get()
  @Operation('What consolidations have done, the latest first', pageOf(Act))
  async listActs(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Query({ schema: ActsQuery }) query: ActsQuery,
  ): Promise<Page<Act>> {
    this.limits.page(query.limit);
    const profile = await this.profiles.find(path);
    return (await profile?.read(({ acts }) => acts.page(query))) ?? { items: [], nextCursor: null };
  }

  @Post(':id/undo')
  @Operation('Undo an act, so that no later run does it again', Act)
  async undoAct(@Param({ schema: ItemPath }) path: ItemPath): Promise<Act> {
    const { profile, id } = await this.profiles.findItem(path, 'act', ActId);
    const undone = await profile.write(async (transaction) => {
      const act = await transaction.acts.find(id);
      if (!act) throw Refusal.notFound('act');
      if (act.undoneAt !== null) return act;
      const { kind, memoryId, assertionIds, otherIds } = act;
      if ((await transaction.memories.find(memoryId))?.quarantine)
        throw new Refusal(
          409,
          'Its memory is quarantined, and so in no recall. There is nothing to undo until it is approved.',
        );
      await transaction.append([
        { type: 'act.undone', data: { actId: id, kind, memoryId, assertionIds, otherIds } },
      ]);
      return { ...act, undoneAt: transaction.now };
    });
    await this.patience.untilIndexed(profile);
    return describeAct(undone);
  }
}
