import { Body, Controller, Param, Patch, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  AdoptRequest,
  EditRequest,
  Ingestion,
  Memory,
  MemoryId,
  RememberRequest,
} from '#contracts';

import { ItemPath, Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles, Refusal } from '#http';
import type { ProfileHandle } from '#store';
import { acceptAdoptions, type Adoption } from './accept-adoptions.js';
import { type AcceptedStatement, acceptStatement } from './accept-statement.js';
import { Intake } from './intake.js';
import { screenedStatement } from './screened.js';
import { statementToEdit, statementToRemember, withinLimits } from './statements.js';
import { describeIngestion, Waiting } from './waiting.js';

@Controller(PROFILE_ROUTE)
export class RememberController {
  constructor(
    private readonly profiles: Profiles,
    private readonly limits: Limits,
    private readonly intake: Intake,
    private readonly waiting: Waiting,
  ) {}

  @Post('remember')
  @Operation('Keep one statement, word for word', Memory, Ingestion)
  async remember(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: RememberRequest }) request: RememberRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Memory | Ingestion> {
    const read = withinLimits(request, this.limits);
    const door = await this.intake.doorOf(path);
    const statement = statementToRemember(await screenedStatement(read, door.policy));
    const { profile, result } = await door.write(1, (transaction) =>
      acceptStatement(transaction, statement),
    );
    return this.memoryOf(path, profile, result, reply);
  }

  @Post('adopt')
  @Operation(
    "Keep another system's memories, word for word and with no model",
    Ingestion,
    Ingestion,
  )
  async adopt(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: AdoptRequest }) { items }: AdoptRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Ingestion> {
    this.limits.messageCount(items.length);
    const door = await this.intake.doorOf(path);
    const adoptions: Adoption[] = [];
    for (const [index, { id, speaker = null, ...request }] of items.entries()) {
      const at = `items[${index}].`;
      this.limits.names({ [`${at}id`]: id, [`${at}speaker`]: speaker });
      const read = await screenedStatement(withinLimits(request, this.limits, at), door.policy, at);
      const { given, ...statement } = statementToRemember(read);
      adoptions.push({ ...statement, id, speaker, given: { ...given, origin: 'imported' } });
    }
    const { profile, result: id } = await door.write(adoptions.length, (transaction) =>
      acceptAdoptions(transaction, adoptions),
    );
    const ingestion = await describeIngestion(profile, id);
    if (ingestion.status === 'pending') void reply.status(202);
    return ingestion;
  }

  @Patch('memories/:id')
  @Operation('Supersede a memory with a new version of it', Memory, Ingestion)
  async editMemory(
    @Param({ schema: ItemPath }) path: ItemPath,
    @Body({ schema: EditRequest }) request: EditRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Memory | Ingestion> {
    const read = withinLimits(request, this.limits);
    const { id } = await this.profiles.findItem(path, 'memory', MemoryId);
    const door = await this.intake.doorOf(path);
    const edit = await screenedStatement(read, door.policy);
    const { profile, result: accepted } = await door.write(1, async (transaction) => {
      const span = await transaction.memories.find(id);
      if (!span) throw Refusal.notFound('memory');
      return acceptStatement(transaction, statementToEdit(span, edit, transaction.now));
    });
    return this.memoryOf(path, profile, accepted, reply);
  }

  /** Where there is no memory yet, the ingestion says why, and can be polled or retried. */
  private async memoryOf(
    path: ProfilePath,
    profile: ProfileHandle,
    accepted: AcceptedStatement,
    reply: FastifyReply,
  ): Promise<Memory | Ingestion> {
    const ingestion = await this.waiting.untilEnded(profile, accepted.ingestionId);
    const [span] = await profile.read((view) => view.memories.citing(accepted.messageId));
    if (span && ingestion.status === 'done') return (await this.profiles.describerFor(path))(span);
    void reply.status(202);
    return ingestion;
  }
}
