import { type Command, InvalidArgumentError, Option } from 'commander';
import { FormatName } from '#contracts';
import { repeated } from '../options.js';

export interface Owner {
  readonly namespace?: string;
  readonly profile?: string;
}

/** What was named on the command line, which outweighs what a file says. */
export function chosenOwner(command: Command): Owner {
  const { namespace, profile } = command.opts<Owner>();
  const isGiven = (key: string): boolean => command.getOptionValueSource(key) !== 'default';
  return { ...(isGiven('namespace') && { namespace }), ...(isGiven('profile') && { profile }) };
}

function column(pair: string, earlier: Record<string, string> | undefined): Record<string, string> {
  const [, key, heading] = /^(text|role|name|time|date|session|id)=(.+)$/s.exec(pair) ?? [];
  if (key !== undefined && heading !== undefined) return { ...earlier, [key]: heading };
  throw new InvalidArgumentError(
    'Write text, role, name, time, date, session or id, then =HEADING.',
  );
}

function encoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError('Name one such as windows-1252, utf-16le or shift_jis.');
  }
}

/** For what a file cannot say of itself. */
export function withFileOptions(command: Command): Command {
  const formats = [...FormatName.options, 'csv', 'text'];
  return command
    .addOption(new Option('--format <name>', 'in place of the detected one').choices(formats))
    .addOption(new Option('--dates <order>', 'how to read 03/04/24').choices(['dmy', 'mdy', 'ymd']))
    .option('--timezone <zone>', 'of times in CSV and text, such as Europe/Rome or +01:00 (UTC)')
    .option('--encoding <name>', 'of a file that is not UTF-8 and has no byte order mark', encoding)
    .option(
      '--assistant <name>',
      'a speaker in CSV or text who is no person; may be repeated',
      repeated,
    )
    .option('--speakers <names>', 'the only labels that begin a message, with commas', (names) =>
      names.split(',').map((name) => name.trim()),
    )
    .option('--column <kind=heading>', 'names a column of CSV; may be repeated', column);
}
