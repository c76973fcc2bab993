import { Argument, type Command } from 'commander';
import { Receipt } from '#contracts';
import { CommandError, profileRoute, segment } from '../client/client.js';
import { type Target, withClient } from '../client/connect.js';
import { counted, print } from '../print/text.js';
import { profileCommand } from './options.js';

const KINDS = ['memory', 'message', 'session', 'speaker', 'profile', 'namespace'] as const;

interface Options extends Target {
  readonly session: string;
}

export const eraseCommand: Command = profileCommand(
  'erase',
  'erase something for good, with all that came of it',
)
  .addArgument(new Argument('<kind>').choices(KINDS))
  .argument('<name>', 'its id or its name')
  .option('-s, --session <id>', "a message's session", 'default')
  .action(
    async (kind: (typeof KINDS)[number], name: string, options: Options, command: Command) => {
      if (
        kind === 'profile' &&
        command.getOptionValueSource('profile') === 'cli' &&
        options.profile !== name
      )
        throw new CommandError('Two profiles are named. Leave --profile out.');
      const routes = {
        memory: `memories/${segment(name)}`,
        message: `sessions/${segment(options.session)}/messages/${segment(name)}`,
        session: `sessions/${segment(name)}`,
        speaker: `speakers/${segment(name)}`,
        profile: profileRoute({ namespace: options.namespace, profile: name }),
        namespace: `/v1/namespaces/${segment(name)}`,
      };
      await withClient(options, { needsEmbedder: false }, async (client) => {
        print(await client.call('DELETE', routes[kind], Receipt), options, describeReceipt);
      });
    },
  );

function describeReceipt({ id, erased, kept, pending }: Receipt): string {
  const { profiles, sessions, messages, memories } = erased;
  const counts = [
    ...(profiles > 0 ? [counted(profiles, 'profile')] : []),
    counted(sessions, 'session'),
    counted(messages, 'message'),
    counted(memories, 'memory', 'memories'),
  ];
  return [
    `Erased ${counts.join(', ')}. Receipt ${id}`,
    ...kept.map((memory) => `Memory ${memory.id} lives on from other evidence.`),
    ...pending.map((part) => `The ${part} has yet to catch up.`),
  ].join('\n');
}
