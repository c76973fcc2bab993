import type { Command } from 'commander';
import { Replayed } from '#contracts';
import { type Target, withClient } from '../client/connect.js';
import { counted, print } from '../print/text.js';
import { serverCommand } from './options.js';

interface Options extends Target {
  readonly topic?: string;
  readonly since?: string;
}

export const replayCommand: Command = serverCommand(
  'replay',
  'publish the log and the recalls again, as analytics events',
)
  .option('--topic <name>', 'made if it is missing (default: the analytics topic)')
  .option('--since <time>', 'only what was recorded from then on')
  .action(async (options: Options) => {
    const { topic, since } = options;
    await withClient(options, { needsEmbedder: false }, async (client) => {
      let part: Replayed | undefined;
      let records = 0;
      do {
        part = await client.post('/v1/replay', Replayed, {
          topic,
          since,
          cursor: part?.nextCursor,
        });
        records += part.records;
      } while (part.nextCursor !== null);
      print(
        { topic: part.topic, records },
        options,
        (all) => `Published ${counted(records, 'record')} to ${all.topic}.`,
      );
    });
  });
