import { createHash } from 'node:crypto';
import { z } from 'zod';

const NEWLINE: number = 0x0a;

/** What is wrong with a backup or an export, and where. */
export class LineError extends Error {
  constructor(
    readonly line: number,
    readonly fault: string,
  ) {
    super(`Line ${line}: ${fault}`);
  }
}

export interface Line {
  readonly number: number;
  readonly value: unknown;
}

export interface Expectation {
  readonly kind: 'backup' | 'export';
  /** The latest that this release reads. */
  readonly format: number;
  readonly maxLineBytes: number;
  /** Whether a trailer may go without its checksum, as after an edit on purpose. */
  readonly mayBeEdited: boolean;
}

const Header = z.object({ annals: z.enum(['backup', 'export']), format: z.number().int().min(1) });
const Trailer = z.object({
  type: z.literal('end'),
  lines: z.number().optional(),
  sha256: z.string().optional(),
});
const READER_OF = { backup: 'annals restore', export: 'annals import' } as const;

/** Spells values as JSON Lines, and ends them with a trailer that proves the file whole. */
export class LineWriter {
  private readonly checksum = createHash('sha256');
  private lines = 0;

  line(value: unknown): string {
    const line = `${JSON.stringify(value)}\n`;
    this.checksum.update(line);
    this.lines++;
    return line;
  }

  trailer(): z.infer<typeof Trailer> {
    return { type: 'end', lines: this.lines, sha256: this.checksum.digest('hex') };
  }

  end(): string {
    return `${JSON.stringify(this.trailer())}\n`;
  }
}

/**
 * The header and all that follows it but the trailer. Only a file that is whole reaches the end
 * without a `LineError`. The checksum is of the values, so spacing and line ends do not matter.
 */
export async function* readLines(
  bytes: AsyncIterable<Uint8Array>,
  expected: Expectation,
): AsyncGenerator<Line> {
  const again = new LineWriter();
  let last = 0;
  let hasEnded = false;
  for await (const { number, text } of splitLines(bytes, expected.maxLineBytes)) {
    if (text.trim() === '') continue;
    if (hasEnded)
      throw new LineError(
        number,
        `there is more after the ${expected.kind}'s last line. Send one file at a time.`,
      );
    const value = valueOf(number, text, last === 0, expected);
    if (last === 0) checkHeader(number, value, expected);
    last = number;
    const { data: trailer } = Trailer.safeParse(value);
    if (trailer) {
      checkTrailer(number, trailer, again.trailer(), expected);
      hasEnded = true;
      continue;
    }
    try {
      again.line(value);
    } catch {
      throw new LineError(number, 'the JSON is nested too deeply.');
    }
    yield { number, value };
  }
  if (last === 0) throw new LineError(1, 'the file is empty.');
  if (!hasEnded)
    throw new LineError(
      last,
      `the file ends here, with no trailer: it has been cut short. Copy or make the ${expected.kind} again.`,
    );
}

export function parseLine<Parsed>(schema: z.ZodType<Parsed>, { number, value }: Line): Parsed {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  throw new LineError(
    number,
    `${issue?.path.join('.') || 'the line'}: ${issue?.message ?? 'is not valid'}.`,
  );
}

function valueOf(number: number, text: string, isFirst: boolean, { kind }: Expectation): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new LineError(
      number,
      isFirst
        ? `this is not an Annals ${kind}, which has one JSON object on each line.`
        : 'this is not valid JSON: the file is damaged, or has been cut short.',
    );
  }
}

function checkHeader(number: number, value: unknown, { kind, format }: Expectation): void {
  const { data: header } = Header.safeParse(value);
  if (!header) throw new LineError(number, `this is not the header of an Annals ${kind}.`);
  if (header.annals !== kind)
    throw new LineError(
      number,
      `this ${header.annals} is no ${kind}. Give it to ${READER_OF[header.annals]}.`,
    );
  if (header.format > format)
    throw new LineError(
      number,
      `the ${kind} is in format ${header.format}, from a later release. Upgrade Annals to read it.`,
    );
}

function checkTrailer(
  number: number,
  given: z.infer<typeof Trailer>,
  found: z.infer<typeof Trailer>,
  { mayBeEdited }: Expectation,
): void {
  if (given.sha256 === found.sha256 || (given.sha256 === undefined && mayBeEdited)) return;
  const cause =
    given.lines === found.lines
      ? 'the checksum does not match, so a line above has been changed or damaged.'
      : `the trailer counts ${given.lines ?? 0} lines, and ${found.lines ?? 0} came before it.`;
  throw new LineError(
    number,
    mayBeEdited ? `${cause} After an edit on purpose, take "sha256" out of this line.` : cause,
  );
}

/** Not `readline`, which would gather a line of any length, and mend bad UTF-8 unseen. */
async function* splitLines(
  bytes: AsyncIterable<Uint8Array>,
  maxBytes: number,
): AsyncGenerator<{ number: number; text: string }> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let pieces: Uint8Array[] = [];
  let length = 0;
  let number = 1;
  const take = (): { number: number; text: string } => {
    const line = Buffer.concat(pieces);
    [pieces, length] = [[], 0];
    try {
      return { text: decoder.decode(line), number: number++ };
    } catch {
      throw new LineError(
        number,
        'this is not text in UTF-8. Unpack the file if it is compressed, or save it as UTF-8.',
      );
    }
  };
  for await (const chunk of bytes) {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(NEWLINE, start);
      const piece = chunk.subarray(start, end < 0 ? chunk.length : end);
      pieces.push(piece);
      if ((length += piece.length) > maxBytes)
        throw new LineError(number, `the line is longer than the limit of ${maxBytes} bytes.`);
      if (end >= 0) yield take();
      start += piece.length + 1;
    }
  }
  yield take();
}
