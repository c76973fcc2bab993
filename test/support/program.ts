/* eslint-disable @nx/enforce-module-boundaries -- an application has no exports */
import type { Command } from 'commander';
import { annals } from '../../apps/cli/src/program.js';

/** Each command, and each command with each of its flags: `annals key create --scopes`. */
export function everyUsage(command: Command = annals, above = ''): string[] {
  const name = `${above}${command.name()}`;
  const flags = command.options.flatMap(({ short, long }) => [short ?? [], long ?? []].flat());
  return [
    name,
    ...flags.map((flag) => `${name} ${flag}`),
    ...command.commands.flatMap((each) => everyUsage(each, `${name} `)),
  ];
}
