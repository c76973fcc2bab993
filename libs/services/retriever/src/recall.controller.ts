import { Body, Controller, Param, Post } from '@nestjs/common';
import { Recall, StatedRecall } from '#contracts';
import { cleanText } from '#domain';
import { Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles } from '#http';
import { Retriever } from './retriever.js';

@Controller(PROFILE_ROUTE)
export class RecallController {
  constructor(
    private readonly profiles: Profiles,
    private readonly limits: Limits,
    private readonly retriever: Retriever,
  ) {}

  @Post('recall')
  @Operation('Find the memories and messages that bear on a query', Recall)
  async recall(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: StatedRecall }) request: StatedRecall,
  ): Promise<Recall> {
    const { query, limit, sessionId, filter } = request;
    this.limits.query(query);
    if (limit !== undefined) this.limits.page(limit);
    this.limits.names({ sessionId });
    const clean = { ...request, query: cleanText(query), filter: this.limits.filter(filter) };
    const included = await this.profiles.findIncluded(path, request.include ?? []);
    const own = { name: path.profile, profile: await this.profiles.find(path) };
    return this.retriever.recall([own, ...included], clean, await this.profiles.namespaceOf(path));
  }
}
