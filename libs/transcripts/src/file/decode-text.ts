import { TranscriptError } from '../transcript.js';

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

function encodingOf([first, second]: Uint8Array): Encoding {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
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
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) {
    throw new TranscriptError('file', 'is compressed with gzip. Unpack it first.');
  }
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
