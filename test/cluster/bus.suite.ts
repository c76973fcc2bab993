import { afterEach, describe, expect, it } from 'vitest';
import type { Delivery } from '#bus';
import {
  closeTransports,
  describeBus,
  joinBus,
  numbered,
  numberOf,
  TOPIC,
} from '../contract/bus.fixtures.js';
import { gate } from '../support/harness.js';
import { administer, kafkaSettings } from '../support/kafka.js';

describeBus('Kafka', kafkaSettings);

describe('Kafka', () => {
  afterEach(closeTransports);

  it('gets its topics made once, by processes that start together', async () => {
    const settings = kafkaSettings();
    const all = await Promise.all([1, 2, 3].map(() => joinBus(settings)));
    await Promise.all(all.map(({ emit }) => emit(numbered(1))));
    const { own } = all[0]!.kafka!.topics;
    const { topics } = await administer((admin) => admin.fetchTopicMetadata({ topics: [...own] }));
    expect(topics.map(({ partitions }) => partitions.length)).toEqual(Array(10).fill(2));
  });

  it('says what is wrong when it has too few brokers for the replicas', async () => {
    await expect(
      joinBus({ ...kafkaSettings(), ANNALS_TOPIC_REPLICAS: '3' }, { [TOPIC]: () => null }),
    ).rejects.toThrow(/ANNALS_TOPIC_REPLICAS/);
  });

  it('lets a slow handler keep its partition past a session, and a stop waits for it', async () => {
    const settings = kafkaSettings();
    const [held, heard] = [gate(), new Array<string>()];
    const hear = (who: string) => (all: Delivery[]) =>
      heard.push(...all.map((each) => `${who} ${numberOf(each)}`));
    const first = await joinBus(settings, { [TOPIC]: (all) => hear('first')(all) && held.opened });
    await first.emit(numbered(2));
    await expect.poll(() => heard).toHaveLength(2);
    await new Promise((resolve) => setTimeout(resolve, 7000));
    const topic = first.kafka!.topics.named(TOPIC);
    expect(await first.kafka!.lagOf(topic)).toBe(2);

    const stopped = first.server.close();
    held.open();
    await stopped;
    expect(await first.kafka!.lagOf(topic)).toBe(0);
    await first.emit(numbered(1, 1, 2));
    await joinBus(settings, { [TOPIC]: hear('second') });
    await expect.poll(() => heard).toEqual(['first 0', 'first 1', 'second 2']);
  });
});
