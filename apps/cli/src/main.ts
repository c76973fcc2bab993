#!/usr/bin/env node
import { SetupError } from '#settings';
import { CommandError } from './client/client.js';
import { harmless } from './print/text.js';
import { annals } from './program.js';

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
