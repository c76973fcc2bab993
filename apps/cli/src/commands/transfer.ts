import type { Command } from 'commander';
import { backupCommand, restoreCommand, rotateKeyCommand } from './backup.js';

export const transferCommands: Command[] = [backupCommand, restoreCommand, rotateKeyCommand];
