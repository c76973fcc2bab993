import type { Command } from 'commander';

export const transferCommands: Command[] = [];
