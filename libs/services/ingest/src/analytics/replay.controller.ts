import { Body, Controller, Inject, Post } from '@nestjs/common';
import { KAFKA, type KafkaBus, type Outgoing } from '#bus';
import { Replayed, ReplayRequest } from '#contracts';
import { Operation, Refusal } from '#http';
import { messageOf } from '#telemetry';
import { Analytics } from './analytics.js';

const PAGE: number = 2000;
const LEAST_ID: string = '00000000-0000-0000-0000-000000000000';

@Controller()
export class ReplayController {
  constructor(
    @Inject(KAFKA) private readonly kafka: KafkaBus | null,
    private readonly analytics: Analytics,
  ) {}

  @Post('v1/replay')
  @Operation('Publish the next part of the log, and then of the recalls, as analytics', Replayed)
  async replay(@Body({ schema: ReplayRequest }) request: ReplayRequest): Promise<Replayed> {
    const { kafka } = this;
    if (!kafka) throw new Refusal(409, 'There is no Kafka to replay into. Set KAFKA_BROKERS.');
    const { own, inbound, memories } = kafka.topics;
    const { topic = memories, since = 0, cursor = `events_${LEAST_ID}_0` } = request;
    if (topic !== memories && [...own, ...inbound].includes(topic))
      throw Refusal.ofFields(400, {
        field: 'topic',
        message: 'has another use in Annals: name a new one',
      });

    const { records, nextCursor } = await this.pageAfter(cursor, new Date(since));
    try {
      if (request.cursor === undefined) await kafka.createMissing([topic]);
      await kafka.publish(topic, records);
    } catch (error) {
      throw new Refusal(503, `Kafka did not take the records: ${messageOf(error)}`);
    }
    return { topic, records: records.length, nextCursor };
  }

  private async pageAfter(
    cursor: string,
    since: Date,
  ): Promise<{ records: Outgoing[]; nextCursor: string | null }> {
    const { analytics } = this;
    const [part, id = LEAST_ID, version] = cursor.split('_');
    if (part === 'recalls') {
      const recalls = await analytics.feed.recallsAfter(id, since, PAGE);
      const last = recalls[PAGE - 1];
      return {
        records: analytics.ofRecalls(recalls),
        nextCursor: last ? `recalls_${last.id}` : null,
      };
    }
    const entries = await analytics.feed.eventsAfter(id, Number(version), since, PAGE);
    const last = entries[PAGE - 1];
    return {
      records: await analytics.ofEvents(entries),
      nextCursor: last ? `events_${last.profileId}_${last.event.version}` : `recalls_${LEAST_ID}`,
    };
  }
}
