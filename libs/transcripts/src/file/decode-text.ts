import { TranscriptError } from '../transcript.js';

type Encoding = string;

/** A file's text from its start, as often as it is needed. */
export type Text = () => AsyncIterable<string>;

/** The file ends in the middle of a character. */
export class CutOffError extends TranscriptError {}

function encodingOf([first, second, third]: Uint8Array, named = 'utf-8'): Encoding {
  if (first === 0x1f && second === 0x8b)
    throw new TranscriptError('file', 'is compressed with gzip. Unpack it first.');
  if (first === 0x50 && second === 0x4b && third === 3)
    throw new TranscriptError(
      'file',
      'is a zip archive or a workbook. Unpack it, or save it as CSV.',
    );
  if (first === 0xef && second === 0xbb) return 'utf-8';
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : named;
}

/** `stream` lets the bytes end in the middle of a character. */
function decode(bytes: Uint8Array, encoding: Encoding, stream = false): string | null {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream });
  } catch (error) {
    if (error instanceof TypeError) return null;
    throw error;
  }
}

/** The decoder does not say where it failed, so the longest start that decodes is searched for. */
function readableStart(bytes: Uint8Array, encoding: Encoding): string {
  let [good, bad, text] = [0, bytes.length + 1, ''];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    const start = decode(bytes.subarray(0, middle), encoding, true);
    if (start === null) bad = middle;
    else [good, text] = [middle, start];
  }
  return text;
}

export function lineAt(text: string, index: number): number {
  return text.slice(0, index).split('\n').length;
}

/** UTF-8, or UTF-16 with a byte order mark. Anything else is refused, never guessed at. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  const text = decode(bytes, encoding);
  const readable = text ?? readableStart(bytes, encoding);
  if (readable.includes('\0')) {
    throw new TranscriptError(
      `line ${lineAt(readable, readable.indexOf('\0'))}`,
      'holds a NUL byte: the file is binary, UTF-32, or UTF-16 without a byte order mark. Save it as UTF-8 JSON.',
    );
  }
  if (text !== null) return text;
  throw new TranscriptError(
    `line ${lineAt(readable, readable.length)}`,
    `is not valid ${encoding.toUpperCase()}: the file is binary, cut off or in another encoding. Save it as UTF-8 JSON.`,
  );
}

/** As `decodeText`, a piece at a time. A byte order mark outweighs the encoding that is named. */
export async function* decodeStream(
  bytes: AsyncIterable<Uint8Array>,
  named?: Encoding,
): AsyncGenerator<string> {
  const cure = 'Save it as UTF-8, or give --encoding, such as windows-1252 or utf-16le.';
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let line = 1;
  const decoded = (chunk?: Uint8Array): string => {
    if (chunk) decoder ??= new TextDecoder(encodingOf(chunk, named), { fatal: true });
    if (!decoder) return '';
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      // The chunk may begin inside a character, which its first whole line cannot.
      const rest = chunk?.subarray(line > 1 ? chunk.indexOf(0x0a) + 1 : 0) ?? new Uint8Array();
      const start = readableStart(rest, decoder.encoding);
      const skipped = rest.length === (chunk?.length ?? 0) || start.length === rest.length ? 0 : 1;
      throw new (chunk ? TranscriptError : CutOffError)(
        `line ${line + skipped + lineAt(start, start.length) - 1}`,
        `is not valid ${decoder.encoding.toUpperCase()}: the file is binary, cut off or in another encoding. ${cure}`,
      );
    }
  };
  for await (const chunk of bytes) {
    const text = decoded(chunk);
    if (text.includes('\0')) {
      throw new TranscriptError(
        `line ${line + lineAt(text, text.indexOf('\0')) - 1}`,
        `holds a NUL byte: the file is binary, UTF-32, or UTF-16 without a byte order mark. ${cure}`,
      );
    }
    line += lineAt(text, text.length) - 1;
    yield text;
  }
  yield decoded();
}

/** At least so many characters from the start, unless that is all. */
export async function headOf(text: Text, size: number): Promise<{ head: string; isAll: boolean }> {
  let head = '';
  try {
    for await (const piece of text())
      if ((head += piece).length > size) return { head, isAll: false };
  } catch (error) {
    if (error instanceof CutOffError) return { head, isAll: false };
    throw error;
  }
  return { head, isAll: true };
}

/** With every line ending as a line feed, and no byte order mark where two files were joined. */
export function withLineFeeds(text: Text): Text {
  return async function* () {
    let endsInReturn = false;
    for await (const piece of text()) {
      const rest: string = endsInReturn ? piece.replace(/^\n/, '') : piece;
      if (piece !== '') endsInReturn = piece.endsWith('\r');
      yield rest.replace(/\r\n?/g, '\n').replaceAll('\uFEFF', '');
    }
  };
}

export async function* linesOf(text: Text): AsyncGenerator<{ line: string; number: number }> {
  let [held, number] = ['', 0];
  for await (const piece of text()) {
    const [first = '', ...others] = piece.split('\n');
    held += first;
    for (const next of others) {
      yield { line: held, number: ++number };
      held = next;
    }
  }
  yield { line: held, number: number + 1 };
}
