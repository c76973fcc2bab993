import { setTimeout as sleep } from 'node:timers/promises';
import type { Message as KafkaRecord } from 'kafkajs';
import pLimit from 'p-limit';
import type { Cluster } from './cluster.js';
import type { Message, Sending } from './workload.js';

const REQUESTS_AT_ONCE = 12;
const RECORDS_A_BATCH = 100;
const TIMEOUT_MS = 6000;

/** Sends the workload as a careful client would: each session in order, again until acknowledged. */
export class Driver {
  readonly acknowledged = new Map<string, Set<Message>>();
  readonly receipts = new Map<string, string[]>();
  readonly counts = { requests: 0, failedRequests: 0, records: 0, failedBatches: 0 };
  /** How much of the workload is due, from 0 to 1. */
  released = 0;
  isDone = false;
  private readonly limit = pLimit(REQUESTS_AT_ONCE);

  constructor(
    private readonly cluster: Cluster,
    private readonly sendings: Sending[],
    private readonly signal: AbortSignal,
  ) {
    for (const { profile } of sendings) {
      this.acknowledged.set(profile, new Set());
      this.receipts.set(profile, []);
    }
  }

  async run() {
    const requests = this.sendings.filter(({ route }) => route === 'http');
    await Promise.all([
      this.produce(this.sendings.filter(({ route }) => route === 'kafka')),
      ...[...this.acknowledged.keys()].map((name) =>
        this.post(requests.filter(({ profile }) => profile === name)),
      ),
    ]);
    this.isDone = true;
  }

  private async post(sendings: Sending[]) {
    for (const sending of sendings) {
      await this.untilDue(sending);
      let id;
      while (!(id = await this.limit(() => this.request(sending)))) {
        this.counts.failedRequests++;
        await this.wait(500);
      }
      this.counts.requests++;
      this.receipts.get(sending.profile)!.push(id);
      this.record(sending);
    }
  }

  /** Null for a failure that a client is meant to try again. Any other refusal is a fault. */
  private async request({ profile, route, messages }: Sending): Promise<string | null> {
    const url = `${this.cluster.url}/v1/namespaces/default/profiles/${profile}/ingest`;
    const reply = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ sessionId: route, messages: messages.map(toWire) }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    })
      .then(async (response) => ({ status: response.status, body: await response.text() }))
      .catch(() => null);
    if (reply === null || reply.status >= 500) return null;
    if (reply.status >= 300) throw new Error(`Ingest answered ${reply.status}: ${reply.body}`);
    return JSON.parse(reply.body).id;
  }

  private async produce(queue: Sending[]) {
    const producer = this.cluster.kafka.producer();
    const topic = `${this.cluster.prefix}.conversations`;
    try {
      while (queue[0]) {
        await this.untilDue(queue[0]);
        const batch = queue.slice(0, RECORDS_A_BATCH).filter(({ due }) => due <= this.released);
        try {
          await producer.connect();
          await producer.send({ topic, acks: -1, messages: batch.map(toRecord) });
        } catch {
          this.counts.failedBatches++;
          await this.wait(500);
          continue;
        }
        this.counts.records += batch.length;
        for (const sending of queue.splice(0, batch.length)) this.record(sending);
      }
    } finally {
      await producer.disconnect();
    }
  }

  private record({ profile, messages }: Sending) {
    for (const message of messages) this.acknowledged.get(profile)!.add(message);
  }

  private async untilDue({ due }: Sending) {
    while (due > this.released) await this.wait(100);
  }

  private async wait(ms: number) {
    await sleep(ms);
    this.signal.throwIfAborted();
  }
}

function toWire({ id, content, timestamp }: Message) {
  return { id, role: 'user', content, timestamp };
}

/** In turn a structured and a binary CloudEvent, whose id and time stand in for the message's. */
function toRecord({ profile, route, messages }: Sending, index: number): KafkaRecord {
  const { id, content, timestamp: time } = messages[0]!;
  const type = 'annals.conversation.appended';
  const attributes = { specversion: '1.0', type, source: '/faults', id, time };
  const data = {
    namespace: 'default',
    profile,
    sessionId: route,
    messages: [{ role: 'user', content }],
  };
  if (index % 2 === 0) {
    const headers = { 'content-type': 'application/cloudevents+json' };
    return { key: profile, headers, value: JSON.stringify({ ...attributes, data }) };
  }
  const headers = Object.entries(attributes).map(([name, value]) => [`ce_${name}`, value]);
  return {
    key: profile,
    headers: { ...Object.fromEntries(headers), 'content-type': 'application/json' },
    value: JSON.stringify(data),
  };
}
