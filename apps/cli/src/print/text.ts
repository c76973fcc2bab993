import { styleText } from 'node:util';

/** Stored text must not be able to drive the terminal that shows it. */
export function harmless(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function indented(text: string, by: number): string {
  return harmless(text).replaceAll('\n', `\n${' '.repeat(by)}`);
}

export function dim(text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText('dim', text) : text;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** Prints the value itself for `--json`, and else what `describe` makes of it. */
export function print<Value>(
  value: Value,
  { json }: { json?: boolean },
  describe: (value: Value) => string,
): void {
  console.log(json ? JSON.stringify(value, null, 2) : describe(value));
}
