import { Controller, Get, Inject, Param, Query } from '@nestjs/common';
import { AuditTrail, listAudit } from '#access';
import { AuditQuery, AuditRecord, type Page, pageOf } from '#contracts';
import { Limits, NAMESPACE_ROUTE, NamespacePath, Operation, Profiles } from '#http';
import type { Log, Namespace } from '#log';
import { LOG } from '#runtime';

@Controller()
export class AuditController {
  constructor(
    @Inject(LOG) private readonly log: Log,
    private readonly profiles: Profiles,
    private readonly limits: Limits,
    private readonly trail: AuditTrail,
  ) {}

  @Get(`${NAMESPACE_ROUTE}/audit`)
  @Operation('Who read, changed and erased what, the newest first', pageOf(AuditRecord))
  async listAudit(
    @Param({ schema: NamespacePath }) path: NamespacePath,
    @Query({ schema: AuditQuery }) query: AuditQuery,
  ): Promise<Page<AuditRecord>> {
    return this.page(await this.profiles.namespaceOf(path), query);
  }

  @Get('v1/audit')
  @Operation('The same for what spans namespaces, or makes or erases one', pageOf(AuditRecord))
  async listDeploymentAudit(
    @Query({ schema: AuditQuery }) query: AuditQuery,
  ): Promise<Page<AuditRecord>> {
    return this.page(null, query);
  }

  private async page(namespace: Namespace | null, query: AuditQuery): Promise<Page<AuditRecord>> {
    this.limits.page(query.limit);
    await this.trail.flush();
    return listAudit(this.log, namespace, query);
  }
}
