import { join, resolve } from 'node:path';
import { LedgerEntry } from '#contracts';
import type { Settings } from '#settings';
import type { KafkaBus } from '../kafka/kafka-bus.js';
import { FileLedger } from './file-ledger.js';
import type { Ledger } from './ledger.js';

/** A compacted topic where there is Kafka, and else a file. */
export function openLedger(settings: Settings, kafka: KafkaBus | null): Ledger {
  const { ANNALS_LEDGER_FILE: file, ANNALS_DATA_DIR: folder } = settings;
  if (!kafka)
    return new FileLedger(file === undefined ? join(folder, 'erasures.jsonl') : resolve(file));
  const topic = kafka.topics.erasures;
  return {
    place: `the topic ${topic}`,
    append: (entries) =>
      kafka.publish(
        topic,
        entries.map((value) => ({ key: `${value.id}/${value.part}`, value })),
      ),
    async *entries() {
      for (const value of await kafka.readAll(topic)) yield LedgerEntry.parse(JSON.parse(value));
    },
  };
}
