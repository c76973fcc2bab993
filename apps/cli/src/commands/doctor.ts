import type { Command } from 'commander';
import type { Target } from '../client/connect.js';
import type { Finding } from '../doctor/finding.js';
import { indented } from '../print/text.js';
import { profileCommand } from './options.js';

const [STATUS_WIDTH, CHECK_WIDTH] = [9, 17] as const;

export const doctorCommand: Command = profileCommand(
  'doctor',
  'check the settings and each dependency, and say how to mend them',
).action(async (options: Target) => {
  const { examine } = await import('../doctor/examine.js');
  const findings: Finding[] = [];
  for await (const finding of examine(options)) {
    findings.push(finding);
    if (!options.json) console.log(describe(finding));
  }
  if (options.json) console.log(JSON.stringify({ findings }, null, 2));
  if (findings.some(({ status }) => status === 'failed')) process.exitCode = 1;
});

function describe({ status, check, detail, cure }: Finding): string {
  const text = cure === undefined ? detail : `${detail}\n${cure}`;
  return (
    status.padEnd(STATUS_WIDTH) +
    check.padEnd(CHECK_WIDTH) +
    indented(text, STATUS_WIDTH + CHECK_WIDTH)
  );
}
