import { Controller, Get, Inject, Param, Query } from '@nestjs/common';
import { ControllerReport, NamespaceMetrics, ReportQuery } from '#contracts';
import { DAY_MS, formatInstant } from '#domain';
import { NAMESPACE_ROUTE, NamespacePath, Operation, Profiles } from '#http';
import type { Log, Namespace } from '#log';
import { LOG } from '#runtime';
import { Follower, Reports, UsageLog } from '#store';
import { describeController, describeMetrics } from './describe-reports.js';

@Controller(NAMESPACE_ROUTE)
export class ReportsController {
  constructor(
    @Inject(LOG) private readonly log: Log,
    private readonly profiles: Profiles,
  ) {}

  @Get('metrics')
  @Operation('How much of what is recalled is used, and how episodes end', NamespaceMetrics)
  async getMetrics(
    @Param({ schema: NamespacePath }) path: NamespacePath,
    @Query({ schema: ReportQuery }) query: ReportQuery,
  ): Promise<NamespaceMetrics> {
    const { since, reports } = await this.open(await this.profiles.namespaceOf(path), query);
    return { since, ...describeMetrics(await reports.totals()) };
  }

  @Get('controller')
  @Operation('What the controller chose, and what it would have changed', ControllerReport)
  async getControllerReport(
    @Param({ schema: NamespacePath }) path: NamespacePath,
    @Query({ schema: ReportQuery }) query: ReportQuery,
  ): Promise<ControllerReport> {
    const namespace = await this.profiles.namespaceOf(path);
    const { controller: settings } = namespace.settings;
    const { since, reports } = await this.open(namespace, query);
    const { bandit } = await Follower.start(this.log.database, namespace.id, settings);
    const [choices, episodes] = [await reports.choices(), await reports.episodes(settings.history)];
    return {
      mode: settings.mode,
      since,
      ...describeController(choices, episodes, bandit, settings),
    };
  }

  private async open(
    { id }: Namespace,
    { days }: ReportQuery,
  ): Promise<{ since: string; reports: Reports }> {
    const { database } = this.log;
    await UsageLog.of(this.log).flush(database);
    const since = Math.round(Date.now() - days * DAY_MS);
    return {
      since: formatInstant(since),
      reports: new Reports(database.inBackground(), id, since),
    };
  }
}
