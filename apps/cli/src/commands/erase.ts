import type { Command } from 'commander';

export const eraseCommands: Command[] = [];
