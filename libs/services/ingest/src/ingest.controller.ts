import { Body, Controller, Get, Param, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Ingestion, IngestionId, IngestRequest } from '#contracts';
import { ItemPath, Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles } from '#http';
import { acceptConversation } from './accept-conversation.js';
import { readConversation } from './incoming.js';
import { Intake } from './intake.js';
import { screenedConversation } from './screened.js';
import { cancelIngestion, retryIngestion } from './steer-ingestion.js';
import { describeIngestion, Waiting } from './waiting.js';

@Controller(PROFILE_ROUTE)
export class IngestController {
  constructor(
    private readonly profiles: Profiles,
    private readonly limits: Limits,
    private readonly intake: Intake,
    private readonly waiting: Waiting,
  ) {}

  @Post('ingest')
  @Operation('Store a conversation, and make memories of it', Ingestion, Ingestion)
  async ingest(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: IngestRequest }) request: IngestRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Ingestion> {
    const read = readConversation(request, this.limits);
    const door = await this.intake.doorOf(path);
    const conversation = await screenedConversation(read, door.policy);
    const { profile, result: id } = await door.write(conversation.messages.length, (transaction) =>
      acceptConversation(transaction, conversation),
    );
    const ingestion = await (request.wait
      ? this.waiting.untilEnded(profile, id)
      : describeIngestion(profile, id));
    if (!request.wait || ingestion.status === 'pending') void reply.status(202);
    return ingestion;
  }

  @Get('ingestions/:id')
  @Operation('How an ingestion stands', Ingestion)
  async getIngestion(@Param({ schema: ItemPath }) path: ItemPath): Promise<Ingestion> {
    const { profile, id } = await this.profiles.findItem(path, 'ingestion', IngestionId);
    return describeIngestion(profile, id);
  }

  @Post('ingestions/:id/retry')
  @Operation('Do again whatever failed or was cancelled', Ingestion)
  async retryIngestion(@Param({ schema: ItemPath }) path: ItemPath): Promise<Ingestion> {
    const { profile, id } = await this.profiles.findItem(path, 'ingestion', IngestionId);
    await profile.write((transaction) => retryIngestion(transaction, id));
    return describeIngestion(profile, id);
  }

  @Post('ingestions/:id/cancel')
  @Operation('Make no more memories of it. Its messages stay', Ingestion)
  async cancelIngestion(@Param({ schema: ItemPath }) path: ItemPath): Promise<Ingestion> {
    const { profile, id } = await this.profiles.findItem(path, 'ingestion', IngestionId);
    await profile.write((transaction) => cancelIngestion(transaction, id));
    return describeIngestion(profile, id);
  }
}
