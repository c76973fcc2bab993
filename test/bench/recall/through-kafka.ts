import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import type { Case } from '#eval';
import { call } from '../../support/api.js';
import { conversationEvent, produce, structured } from '../../support/kafka.js';
import type { Server } from '../../support/server.js';

/** A record takes its id and time from its message. */
const Messages = z.array(z.looseObject({ id: z.string(), timestamp: z.unknown().optional() }));

/** Publishes every profile at once, a message a record, and waits until all is searchable. */
export async function ingestThroughKafka(cluster: Server, profiles: readonly Case[]) {
  const file = join(cluster.settings.ANNALS_DATA_DIR!, 'cluster.json');
  process.env.TEST_KAFKA_BROKERS = JSON.parse(readFileSync(file, 'utf8')).kafkaBrokers.join();
  const topic = `${cluster.settings.ANNALS_TOPIC_PREFIX ?? 'annals'}.conversations`;
  for (const { name: profile, sessions } of profiles) {
    for (const { id: sessionId, messages } of sessions) {
      const events = Messages.parse(messages).map(({ id, timestamp: time, ...message }) =>
        conversationEvent(profile, [message], { id, time, source: `/${sessionId}` }, { sessionId }),
      );
      await produce(topic, events.map(structured));
    }
  }
  for (const { name: profile, sessions } of profiles) {
    const last = sessions.findLast(({ messages }) => messages.length > 0);
    const stored = () => cluster.profile(profile).messages(last!.id);
    const lastId = Messages.parse(last?.messages ?? []).at(-1)?.id;
    while (last && (await stored().catch(() => [])).at(-1)?.id !== lastId) await setTimeout(1000);
  }
  while ((await call('GET', `${cluster.url}/healthz`)).body.backlog.pendingIngestions > 0)
    await setTimeout(250);
}
