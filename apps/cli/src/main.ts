#!/usr/bin/env node
import { Command } from 'commander';
import { SetupError, VERSION } from '#settings';
import { CommandError } from './client/client.js';
import { ingestCommand, retryCommand } from './commands/ingest.js';
import { historyCommand, listCommand } from './commands/list.js';
import { cancelCommand, parkedCommand } from './commands/parked.js';
import { rebuildCommand } from './commands/rebuild.js';
import { recallCommand } from './commands/recall.js';
import { rememberCommand } from './commands/remember.js';
import { replayCommand } from './commands/replay.js';
import { serveCommand } from './commands/serve.js';
import { fetchModelCommand, migrateCommand } from './commands/set-up.js';
import { accessCommands } from './commands/access.js';
import { transferCommands } from './commands/transfer.js';
import { quarantineCommands } from './commands/quarantine.js';
import { eraseCommands } from './commands/erase.js';
import { lifecycleCommands } from './commands/lifecycle.js';
import { evalCommand } from './commands/eval.js';
import { controllerCommand } from './commands/controller.js';
import { feedbackCommand } from './commands/feedback.js';
import { doctorCommand } from './commands/doctor.js';
import { hookCommand } from './commands/hook.js';
import { mcpCommand } from './commands/mcp.js';
import { workingCommands } from './commands/working.js';
import { harmless } from './print/text.js';

const annals = new Command('annals')
  .description(
    'Long-term memory for AI agents. With no server running, a command opens the store itself.',
  )
  .version(VERSION);
const commands = [
  serveCommand,
  ingestCommand,
  rememberCommand,
  recallCommand,
  ...workingCommands,
  feedbackCommand,
  controllerCommand,
  listCommand,
  historyCommand,
  parkedCommand,
  retryCommand,
  cancelCommand,
  rebuildCommand,
  replayCommand,
  ...accessCommands,
  ...transferCommands,
  ...quarantineCommands,
  ...lifecycleCommands,
  ...eraseCommands,
  mcpCommand,
  hookCommand,
  evalCommand,
  doctorCommand,
  migrateCommand,
  fetchModelCommand,
];
for (const command of commands) annals.addCommand(command);

// A reader such as `head` may leave early, and the store must still be closed.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await annals.parseAsync();
} catch (error) {
  if (!(error instanceof SetupError || error instanceof CommandError)) throw error;
  console.error(`annals: ${harmless(error.message)}`);
  process.exitCode = 1;
}
