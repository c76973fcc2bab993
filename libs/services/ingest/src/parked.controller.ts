import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { Ingestion, type Page, pageOf, Parked, ParkedPath, ParkedQuery } from '#contracts';
import { formatInstant } from '#domain';
import { Limits, Operation, Refusal } from '#http';
import { NoSuchProfileError } from '#log';
import { type ProfileHandle, Store } from '#store';
import { cancelIngestion, retryIngestion } from './steer-ingestion.js';
import { describeIngestion } from './waiting.js';

/** For an operator, who knows that work has failed but not whose. */
@Controller('v1/parked')
export class ParkedController {
  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
  ) {}

  @Get()
  @Operation('The ingestions, of every profile, with work that awaits a retry', pageOf(Parked))
  async listParked(
    @Query({ schema: ParkedQuery }) { limit, cursor }: ParkedQuery,
  ): Promise<Page<Parked>> {
    this.limits.page(limit);
    const rows = await this.store.parked(cursor?.split('_') ?? [], limit + 1);
    const items: Parked[] = [];
    for (const { acceptedAt, ...row } of rows.slice(0, limit)) {
      const { status, errors } = await describeIngestion(
        await this.store.open(row.profileId),
        row.id,
      );
      items.push({ ...row, status, errors, acceptedAt: formatInstant(acceptedAt) });
    }
    const last = rows.length > limit ? items.at(-1) : undefined;
    return { items, nextCursor: last ? `${last.profileId}_${last.id}` : null };
  }

  @Get(':profileId/:id')
  @Operation('How one stands, also once it is no longer parked', Ingestion)
  async getParked(@Param({ schema: ParkedPath }) path: ParkedPath): Promise<Ingestion> {
    return describeIngestion(await this.profileOf(path), path.id);
  }

  @Post(':profileId/:id/retry')
  @Operation('Do its failed work again', Ingestion)
  async retryParked(@Param({ schema: ParkedPath }) path: ParkedPath): Promise<Ingestion> {
    return this.steer(path, retryIngestion);
  }

  @Post(':profileId/:id/cancel')
  @Operation('Give its failed work up. Its messages stay', Ingestion)
  async cancelParked(@Param({ schema: ParkedPath }) path: ParkedPath): Promise<Ingestion> {
    return this.steer(path, cancelIngestion);
  }

  private async steer(path: ParkedPath, change: typeof retryIngestion): Promise<Ingestion> {
    const profile = await this.profileOf(path);
    await profile.write((transaction) => change(transaction, path.id));
    return describeIngestion(profile, path.id);
  }

  private async profileOf({ profileId }: ParkedPath): Promise<ProfileHandle> {
    return this.store.open(profileId).catch((error: unknown) => {
      throw error instanceof NoSuchProfileError ? Refusal.notFound('ingestion') : error;
    });
  }
}
