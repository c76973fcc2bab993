import type { ProducerRecord } from 'kafkajs';
import { expect, it, vi } from 'vitest';
import { Publisher } from './publisher.js';

/** As kafkajs throws it, once its own few retries are spent. */
const refusal = (type: string) =>
  new Error('Retries exceeded', { cause: Object.assign(new Error(type), { type }) });

function publisherThatMeets(...failures: Error[]) {
  const stored: unknown[] = [];
  const send = async ({ messages }: ProducerRecord) => {
    const failure = failures.shift();
    if (failure) throw failure;
    stored.push(...messages.map(({ value }) => value));
    return [];
  };
  const producer = { send, connect: vi.fn(), disconnect: vi.fn() };
  const publisher = new Publisher({ producer: () => producer });
  return { stored, publish: () => publisher.publish('topic', [{ key: 'k', value: [7] }]) };
}

it.each(['NOT_LEADER_FOR_PARTITION', 'LEADER_NOT_AVAILABLE', 'UNKNOWN_TOPIC_OR_PARTITION'])(
  'waits out %s',
  async (type) => {
    const { publish, stored } = publisherThatMeets(refusal(type));
    await publish();
    expect(stored).toEqual(['[7]']);
  },
);

it('leaves any other failure to its caller', async () => {
  const failure = refusal('TOPIC_AUTHORIZATION_FAILED');
  const { publish, stored } = publisherThatMeets(failure);
  await expect(publish()).rejects.toBe(failure);
  expect(stored).toEqual([]);
});
