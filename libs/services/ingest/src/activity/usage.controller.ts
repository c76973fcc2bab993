import { Controller, Get, Inject, Param, Query } from '@nestjs/common';
import { type NamespaceId, type ProfileId, UsageQuery, UsageReport } from '#contracts';
import {
  NAMESPACE_ROUTE,
  NamespacePath,
  Operation,
  PROFILE_ROUTE,
  ProfilePath,
  Profiles,
} from '#http';
import type { Log } from '#log';
import { LOG } from '#runtime';
import { dailyUsage, UsageLog } from '#store';

@Controller()
export class UsageController {
  constructor(
    @Inject(LOG) private readonly log: Log,
    private readonly profiles: Profiles,
  ) {}

  @Get(`${NAMESPACE_ROUTE}/usage`)
  @Operation("A namespace's use, and its language model's, by day", UsageReport)
  async getNamespaceUsage(
    @Param({ schema: NamespacePath }) path: NamespacePath,
    @Query({ schema: UsageQuery }) query: UsageQuery,
  ): Promise<UsageReport> {
    return this.report((await this.profiles.namespaceOf(path)).id, null, query);
  }

  @Get(`${PROFILE_ROUTE}/usage`)
  @Operation("A profile's use, and its language model's, by day", UsageReport)
  async getProfileUsage(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Query({ schema: UsageQuery }) query: UsageQuery,
  ): Promise<UsageReport> {
    const profile = await this.profiles.find(path);
    // One that does not exist is in no namespace, and so has days of nothing.
    return this.report(profile?.namespaceId ?? null, profile?.id ?? null, query);
  }

  private async report(
    namespaceId: NamespaceId | null,
    profileId: ProfileId | null,
    { days }: UsageQuery,
  ): Promise<UsageReport> {
    const { database } = this.log;
    await UsageLog.of(this.log).flush(database);
    return { days: await dailyUsage(database, { namespaceId, profileId }, days, Date.now()) };
  }
}
