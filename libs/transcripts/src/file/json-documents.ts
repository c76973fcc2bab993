import { parseJson } from '../json-value.js';
import { TranscriptError } from '../transcript.js';
import { lineAt } from './decode-text.js';
import { jsonFaultAt } from './json-fault.js';

export interface JsonDocument {
  readonly value: unknown;
  /** `file`, or the line that holds it. */
  readonly place: string;
}

export function broken(text: string, firstLine: number): TranscriptError {
  const end = text.trimEnd().length;
  const index = Math.min(jsonFaultAt(text), end);
  const column = index - text.slice(0, index).lastIndexOf('\n');
  return new TranscriptError(
    `line ${firstLine + lineAt(text, index) - 1}`,
    index === end
      ? 'ends before its JSON does. Check that the file was not cut off.'
      : `is not valid JSON: unexpected ${JSON.stringify(text.charAt(index))} in column ${column}. The file must be JSON or JSON Lines.`,
  );
}

/** By its first lines that are not blank. */
export function isJsonLines([first = '', second = '']: readonly string[]): boolean {
  const secondStandsAlone = second.startsWith('{') && parseJson(second) !== undefined;
  return parseJson(first) !== undefined || (/^\s*\{./.test(first) && secondStandsAlone);
}

/** The one value of a JSON file, or each value of a JSON Lines file. */
export function jsonDocuments(text: string): JsonDocument[] {
  if (text.trim() === '') throw new TranscriptError('file', 'is empty. Give it some messages.');
  const whole = parseJson(text);
  if (whole !== undefined) return [{ value: whole, place: 'file' }];

  // Files joined end to end keep a byte order mark at the start of each.
  const lines = text
    .split('\n')
    .map((line, index) => ({ line: line.replace(/^\uFEFF/, ''), number: index + 1 }))
    .filter(({ line }) => line.trim() !== '');
  if (!isJsonLines(lines.map(({ line }) => line))) throw broken(text, 1);
  return lines.map(({ line, number }) => {
    const value = parseJson(line);
    if (value === undefined) throw broken(line, number);
    return { value, place: `line ${number}` };
  });
}
