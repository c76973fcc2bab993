import { Controller, Get, Param, Query } from '@nestjs/common';
import {
  CandidatesQuery,
  IngestionId,
  type Page,
  pageOf,
  PageQuery,
  Ruling,
  StagedIngestion,
} from '#contracts';
import { ItemPath, Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles, Refusal } from '#http';
import { rulingsIn } from '#store';

@Controller(`${PROFILE_ROUTE}/ingestions`)
export class IngestionsController {
  constructor(
    private readonly profiles: Profiles,
    private readonly limits: Limits,
  ) {}

  @Get()
  @Operation('List ingestions, the latest first', pageOf(StagedIngestion))
  async listIngestions(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<StagedIngestion>> {
    this.limits.page(query.limit);
    const profile = await this.profiles.find(path);
    return (
      profile?.read(({ ingestions }) => ingestions.page(query)) ?? { items: [], nextCursor: null }
    );
  }

  @Get(':id/stages')
  @Operation('How an ingestion stands, with what each stage still owes it', StagedIngestion)
  async getStages(@Param({ schema: ItemPath }) path: ItemPath): Promise<StagedIngestion> {
    const { profile, id } = await this.profiles.findItem(path, 'ingestion', IngestionId);
    const staged = await profile.read(({ ingestions }) => ingestions.staged(id));
    if (!staged) throw Refusal.notFound('ingestion');
    return staged;
  }

  @Get(':id/candidates')
  @Operation("List an ingestion's candidates, each with its verdict", pageOf(Ruling))
  async listCandidates(
    @Param({ schema: ItemPath }) path: ItemPath,
    @Query({ schema: CandidatesQuery }) query: CandidatesQuery,
  ): Promise<Page<Ruling>> {
    this.limits.page(query.limit);
    const { profile, id } = await this.profiles.findItem(path, 'ingestion', IngestionId);
    return profile.read(async (view) => {
      const [ingestion] = await view.ingestions.load([id]);
      if (!ingestion) throw Refusal.notFound('ingestion');
      return rulingsIn(view, ingestion, query);
    });
  }
}
