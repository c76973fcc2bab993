import { type Command, Option } from 'commander';
import { EXPORT_FORMAT, Imported } from '#contracts';
import { type Target, withClient } from '../client/connect.js';
import { type Bytes, namingFile, openToRead, saveWhole, STANDARD_STREAM } from '../client/files.js';
import { counted, print } from '../print/text.js';
import { backupCommand, restoreCommand } from './backup.js';
import { rotateKeyCommand } from './rotate-key.js';
import { chosenOwner } from './ingest/file-options.js';
import type { Mem0Options } from './ingest/import-mem0.js';
import { profileCommand } from './options.js';

const exportCommand: Command = profileCommand(
  'export',
  'write a profile and its history as JSON Lines, in plain text',
)
  .argument('[file]', 'or - for standard output', STANDARD_STREAM)
  .option('--speaker <name>', "only this speaker's messages, and what came of them")
  .action(async (file: string, options: Target & { speaker?: string }) => {
    await withClient(options, { needsEmbedder: false }, async (client) => {
      const saving = saveWhole(
        file,
        () => client.download('export', { speaker: options.speaker }),
        countMessages,
      );
      const messages = await namingFile('The export did not arrive whole', saving);
      if (file !== STANDARD_STREAM)
        print(
          { messages },
          options,
          () =>
            `Saved ${counted(messages, 'message')}, and all that came of them, to ${file}. It is not encrypted.`,
        );
      else if (messages === 0) console.error('The export holds no messages. Check the names.');
    });
  });

const importCommand: Command = profileCommand('import', 'add all that a profile lacks of an export')
  .argument('<file>', 'as annals export wrote it, or - for standard input')
  .addOption(new Option('--from <system>', "the file is another system's").choices(['mem0']))
  .option('--by-kind', "name Mem0's profiles user:ID, agent:ID and run:ID")
  .action(async (path: string, options: Mem0Options & { from?: string }, command: Command) => {
    if (options.from !== undefined) {
      const { importMem0 } = await import('./ingest/import-mem0.js');
      await importMem0(path, options, chosenOwner(command).profile);
      return;
    }
    const file =
      path === STANDARD_STREAM ? process.stdin : (await openToRead(path)).createReadStream();
    await withClient(options, { needsEmbedder: true }, async (client) => {
      print(await client.call('POST', 'import', Imported, file), options, describeImported);
    }).finally(() => file.destroy());
  });

export const transferCommands: Command[] = [
  exportCommand,
  importCommand,
  backupCommand,
  restoreCommand,
  rotateKeyCommand,
];

async function countMessages(bytes: Bytes): Promise<number> {
  const { readLines } = await import('#log');
  const expected = {
    kind: 'export',
    format: EXPORT_FORMAT,
    maxLineBytes: Infinity,
    mayBeEdited: false,
  } as const;
  let messages = 0;
  for await (const { value } of readLines(bytes, expected))
    if (value instanceof Object && 'type' in value && value.type === 'message') messages++;
  return messages;
}

function describeImported({
  sessions,
  messages,
  memories,
  duplicates,
  erased,
  pending,
  searchable,
}: Imported): string {
  return [
    `Added ${counted(sessions, 'session')}, ${counted(messages, 'message')} and ${counted(memories, 'memory', 'memories')}.`,
    duplicates > 0 && `The profile had ${counted(duplicates, 'message')} already.`,
    erased > 0 && `Left out ${counted(erased, 'message')} that it has erased.`,
    pending > 0 && `Work goes on for ${counted(pending, 'ingestion')}.`,
    !searchable && 'The search index is still catching up.',
  ]
    .filter(Boolean)
    .join('\n');
}
