import type { Command } from 'commander';
import { Rebuilt } from '#contracts';
import { type Target, withClient } from '../client/connect.js';
import { counted, print } from '../print/text.js';
import { profileCommand } from './options.js';

export const rebuildCommand: Command = profileCommand(
  'rebuild',
  'make the tables and the index again from the log, for every profile unless one is named',
).action(async (options: Target, command: Command) => {
  const isOfOne = command.getOptionValueSource('profile') === 'cli';
  await withClient(options, { needsEmbedder: false }, async (client) => {
    const rebuilt = await client.post(isOfOne ? 'rebuild' : '/v1/rebuild', Rebuilt);
    print(
      rebuilt,
      options,
      ({ profiles, events }) =>
        `Rebuilt ${counted(profiles, 'profile')} from ${counted(events, 'event')}.`,
    );
  });
});
