import type { Command } from 'commander';
import { z } from 'zod';
import { Ingestion, Memory } from '#contracts';
import { CommandError, segment } from '../client/client.js';
import { type Target, withClient } from '../client/connect.js';
import { describeMemory } from '../print/describe.js';
import { print } from '../print/text.js';
import { profileCommand } from './options.js';

export const approveCommand: Command = profileCommand(
  'approve',
  'let a quarantined memory be recalled',
)
  .argument('<id>', 'as list --status quarantined printed it')
  .action(async (id: string, options: Target) => {
    await withClient(options, { needsEmbedder: true }, async (client) => {
      const route = `memories/${segment(id)}/approve`;
      const reply = await client.post(route, z.union([Memory, Ingestion]));
      if ('errors' in reply)
        throw new CommandError(
          `It is approved, but not searchable until ingestion ${reply.id} ends.`,
        );
      print(reply, options, describeMemory);
    });
  });
