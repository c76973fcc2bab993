import { Inject, Injectable } from '@nestjs/common';
import { Allowance } from '#access';
import { FutureEventError, isDatabaseFault, type Log, NoSuchProfileError } from '#log';
import { LOG } from '#runtime';
import { Erasures } from '#store';
import { Metrics } from '#telemetry';
import { Intake } from '../intake.js';
import { screenedConversation } from '../screened.js';
import { acceptRecords } from './accept-records.js';
import type { Inbound } from './read-record.js';
import type { Rejection } from './rejection.js';

/** Stores one profile's records, under the rules that bind a request. */
@Injectable()
export class RecordWriter {
  private readonly erasures: Erasures;

  constructor(
    @Inject(LOG) log: Log,
    private readonly intake: Intake,
    private readonly allowance: Allowance,
    private readonly metrics: Metrics,
  ) {
    this.erasures = new Erasures(log);
  }

  /** Throws only for what is no record's fault, so that the records come again. */
  async write(records: readonly Inbound[]): Promise<Rejection[]> {
    const [first] = records;
    if (!first) return [];
    try {
      await this.writeTogether(first, records);
      return [];
    } catch (error) {
      if (
        isDatabaseFault(error) ||
        error instanceof FutureEventError ||
        error instanceof NoSuchProfileError
      )
        throw error;
      if (records.length === 1) return [{ delivery: first.delivery, error }];
      const rejections: Rejection[] = [];
      for (const record of records) rejections.push(...(await this.write([record])));
      return rejections;
    }
  }

  private async writeTogether({ path }: Inbound, records: readonly Inbound[]): Promise<void> {
    const door = await this.intake.doorOf(path);
    const erasedAt = await this.erasures.lastErasedAt(door.namespace, path);
    const since = records.filter(({ madeAt }) => erasedAt === null || madeAt > erasedAt);
    const screened: Inbound[] = [];
    for (const record of since)
      screened.push({
        ...record,
        conversation: await screenedConversation(record.conversation, door.policy),
      });

    let accepted = 0;
    if (screened.length > 0) {
      const messages = screened.reduce(
        (sum, { conversation }) => sum + conversation.messages.length,
        0,
      );
      await this.allowance.pace(door.namespace.id, messages);
      ({ result: accepted } = await door.write(messages, (transaction) =>
        acceptRecords(transaction, screened),
      ));
    }
    const { inbound } = this.metrics;
    inbound.inc({ outcome: 'accepted' }, accepted);
    inbound.inc({ outcome: 'duplicate' }, since.length - accepted);
    inbound.inc({ outcome: 'ignored' }, records.length - since.length);
  }
}
