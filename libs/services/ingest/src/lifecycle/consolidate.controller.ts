import { randomUUID } from 'node:crypto';
import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  ConsolidateRequest,
  Consolidation,
  ConsolidationId,
  type Page,
  pageOf,
  PageQuery,
} from '#contracts';
import { countsOf, formatInstant } from '#domain';
import { ItemPath, Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles, Refusal } from '#http';
import { type ProfileHandle, type ProfileTransaction, setAlarm } from '#store';
import { checkConsent } from '../check-consent.js';
import { Patience } from './patience.js';
import { referenceOf } from './reference.js';

const MAX_OPEN: number = 100;
/** In case the bus loses the notice. */
const REMINDER_MS: number = 60_000;

@Controller(PROFILE_ROUTE)
export class ConsolidateController {
  constructor(
    private readonly profiles: Profiles,
    private readonly limits: Limits,
    private readonly patience: Patience,
  ) {}

  @Post('consolidate')
  @Operation('Merge, derive, expire and archive now', Consolidation, Consolidation)
  async consolidate(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: ConsolidateRequest }) { wait, referenceDate }: ConsolidateRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Consolidation> {
    const referenceAt = referenceOf(referenceDate, Date.now());
    const { settings } = await this.profiles.namespaceOf(path);
    const profile = await this.profiles.find(path);
    if (!profile)
      return {
        id: null,
        status: 'done',
        trigger: 'caller',
        requestedAt: formatInstant(Date.now()),
        ...countsOf(new Map(), 0),
      };

    const id = await profile.write((transaction) => {
      checkConsent(transaction.head.consent, settings);
      return request(transaction, referenceAt);
    });
    if (wait) {
      await this.patience.until(profile, async ({ consolidations }) =>
        (await consolidations.open(MAX_OPEN)).every((run) => run.id !== id),
      );
      await this.patience.untilIndexed(profile);
    }
    const run = await describe(profile, id);
    if (run.status === 'pending') void reply.status(202);
    return run;
  }

  @Get('consolidations')
  @Operation("A profile's consolidations, the latest first", pageOf(Consolidation))
  async listConsolidations(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<Consolidation>> {
    this.limits.page(query.limit);
    const profile = await this.profiles.find(path);
    return (
      (await profile?.read(({ consolidations }) => consolidations.page(query))) ?? {
        items: [],
        nextCursor: null,
      }
    );
  }

  @Get('consolidations/:id')
  @Operation('One consolidation', Consolidation)
  async getConsolidation(@Param({ schema: ItemPath }) path: ItemPath): Promise<Consolidation> {
    const { profile, id } = await this.profiles.findItem(path, 'consolidation', ConsolidationId);
    return describe(profile, id);
  }
}

async function request(
  transaction: ProfileTransaction,
  referenceAt: number | null,
): Promise<ConsolidationId> {
  const open = await transaction.consolidations.open(MAX_OPEN);
  const last = open.at(-1);
  // Nothing has happened since the same was asked for.
  if (last?.version === transaction.version && last.referenceAt === referenceAt) return last.id;
  if (open.length === MAX_OPEN)
    throw new Refusal(
      429,
      `This profile has ${MAX_OPEN} consolidations waiting. Check that the consolidator runs.`,
      undefined,
      60,
    );
  const consolidationId = ConsolidationId.parse(randomUUID());
  await transaction.append([
    { type: 'consolidation.requested', data: { consolidationId, trigger: 'caller', referenceAt } },
  ]);
  await setAlarm(transaction, transaction.now + REMINDER_MS);
  return consolidationId;
}

async function describe(profile: ProfileHandle, id: ConsolidationId): Promise<Consolidation> {
  const run = await profile.read(({ consolidations }) => consolidations.describe(id));
  if (!run) throw Refusal.notFound('consolidation');
  return run;
}
