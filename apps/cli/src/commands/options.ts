import { Command, InvalidArgumentError, Option } from 'commander';

/** A command with the options that choose a server and the form of the output. */
export function serverCommand(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .option('--url <url>', 'a server to use, in place of ANNALS_URL')
    .option('--json', 'print JSON, for scripts');
}

export function profileCommand(name: string, description: string): Command {
  return serverCommand(name, description)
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

export function repeated(value: string, earlier: readonly string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}
