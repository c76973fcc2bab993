import { Command } from 'commander';
import { VERSION } from '#settings';
import { ingestCommand } from './commands/ingest.js';
import { historyCommand, listCommand } from './commands/list.js';
import { cancelCommand, parkedCommand, retryCommand } from './commands/parked.js';
import { rebuildCommand } from './commands/rebuild.js';
import { recallCommand } from './commands/recall.js';
import { rememberCommand } from './commands/remember.js';
import { replayCommand } from './commands/replay.js';
import { serveCommand } from './commands/serve.js';
import { fetchModelCommand, migrateCommand } from './commands/set-up.js';
import { accessCommands } from './commands/access.js';
import { transferCommands } from './commands/transfer.js';
import { approveCommand } from './commands/approve.js';
import { eraseCommand } from './commands/erase.js';
import { consentCommand } from './commands/consent.js';
import { lifecycleCommands } from './commands/lifecycle.js';
import { evalCommand } from './commands/eval.js';
import { controllerCommand } from './commands/controller.js';
import { feedbackCommand } from './commands/feedback.js';
import { doctorCommand } from './commands/doctor.js';
import { workingCommands } from './commands/working.js';
import { hookCommand } from './commands/hook.js';
import { mcpCommand } from './commands/mcp.js';

export const annals: Command = new Command('annals')
  .description(
    'Long-term memory for AI agents. With no server running, a command opens the store itself.',
  )
  .version(VERSION);
const commands: Command[] = [
  serveCommand,
  ingestCommand,
  rememberCommand,
  recallCommand,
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
  approveCommand,
  ...lifecycleCommands,
  eraseCommand,
  consentCommand,
  ...workingCommands,
  mcpCommand,
  hookCommand,
  evalCommand,
  doctorCommand,
  migrateCommand,
  fetchModelCommand,
];
for (const command of commands) annals.addCommand(command);
