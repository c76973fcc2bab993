import { Command, InvalidArgumentError, Option } from 'commander';

const URL_OPTION = ['--url <url>', 'a server to use, in place of ANNALS_URL'] as const;
const JSON_OPTION = ['--json', 'print JSON, for scripts'] as const;

/** A command with the options that choose a server and the form of the output. */
export function serverCommand(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .option(...URL_OPTION)
    .option(...JSON_OPTION);
}

export function profileCommand(name: string, description: string): Command {
  return withProfileOptions(new Command(name).description(description)).option(...JSON_OPTION);
}

export function withProfileOptions(command: Command): Command {
  return command
    .option(...URL_OPTION)
    .option('-p, --profile <name>', 'whose memory', 'default')
    .option('-n, --namespace <name>', 'the tenant', 'default');
}

export function metadataOption(description: string): Option {
  return new Option('-m, --metadata <key=value>', `${description}; may be repeated`).argParser(
    (pair, earlier: Record<string, string> | undefined) => {
      const [, key, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
      if (key === undefined || value === undefined)
        throw new InvalidArgumentError('Write it as key=value.');
      return { ...earlier, [key]: value };
    },
  );
}

export function toNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

export function toCount(text: string): number {
  return toWhole(text, 1);
}

export function toWhole(text: string, least: number): number {
  const number = toNumber(text);
  if (!Number.isSafeInteger(number) || number < least)
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  return number;
}

export function repeated(value: string, earlier: readonly string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}
