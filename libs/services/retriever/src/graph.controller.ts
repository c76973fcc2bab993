import { Controller, Get, Param, Query } from '@nestjs/common';
import { Graph, GraphQuery } from '#contracts';
import { Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles } from '#http';
import { GraphReader } from './graph-reader.js';
import { unlessErased } from './unless-erased.js';

const EMPTY: Graph = { entities: [], relations: [], truncated: false };

@Controller(PROFILE_ROUTE)
export class GraphController {
  constructor(
    private readonly profiles: Profiles,
    private readonly limits: Limits,
    private readonly reader: GraphReader,
  ) {}

  @Get('graph')
  @Operation('The entities that active memories speak of, and their relations', Graph)
  async getGraph(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Query({ schema: GraphQuery }) query: GraphQuery,
  ): Promise<Graph> {
    this.limits.names({ entity: query.entity });
    const profile = await this.profiles.find(path);
    return (profile && (await unlessErased(this.reader.read(profile, query)))) ?? EMPTY;
  }
}
