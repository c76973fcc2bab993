import { Body, Controller, Get, Inject, Param, Post, Query } from '@nestjs/common';
import {
  IdPageQuery,
  NamespaceRequest,
  NamespaceSummary,
  type Page,
  pageOf,
  ProfileSummary,
} from '#contracts';
import { Limits, NAMESPACE_ROUTE, NamespacePath, Operation, Profiles, Refusal } from '#http';
import type { Log } from '#log';
import { LOG } from '#runtime';
import { describeNamespace, listNamespaces, listProfiles } from './listings.js';

@Controller()
export class NamespacesController {
  constructor(
    @Inject(LOG) private readonly log: Log,
    private readonly profiles: Profiles,
    private readonly limits: Limits,
  ) {}

  @Post('v1/namespaces')
  @Operation('Make a namespace', NamespaceSummary)
  async createNamespace(
    @Body({ schema: NamespaceRequest }) { name }: NamespaceRequest,
  ): Promise<NamespaceSummary> {
    this.limits.names({ name });
    const id = await this.log.directory.createNamespace(name);
    if (!id) throw Refusal.ofFields(409, { field: 'name', message: 'is taken: choose another' });
    return { id, name, counts: { profiles: 0 } };
  }

  @Get('v1/namespaces')
  @Operation('List namespaces', pageOf(NamespaceSummary))
  async listNamespaces(
    @Query({ schema: IdPageQuery }) query: IdPageQuery,
  ): Promise<Page<NamespaceSummary>> {
    this.limits.page(query.limit);
    return listNamespaces(this.log.database, query);
  }

  @Get(NAMESPACE_ROUTE)
  @Operation("A namespace's id, and how many profiles it has", NamespaceSummary)
  async getNamespace(
    @Param({ schema: NamespacePath }) path: NamespacePath,
  ): Promise<NamespaceSummary> {
    return describeNamespace(this.log.database, await this.profiles.namespaceOf(path));
  }

  @Get(`${NAMESPACE_ROUTE}/profiles`)
  @Operation("List a namespace's profiles, in the order of their ids", pageOf(ProfileSummary))
  async listProfiles(
    @Param({ schema: NamespacePath }) path: NamespacePath,
    @Query({ schema: IdPageQuery }) query: IdPageQuery,
  ): Promise<Page<ProfileSummary>> {
    this.limits.page(query.limit);
    return listProfiles(this.log, await this.profiles.namespaceOf(path), query);
  }
}
