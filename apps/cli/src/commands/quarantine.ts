import type { Command } from 'commander';

export const quarantineCommands: Command[] = [];
