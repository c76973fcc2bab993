import type { Moment, PartOrigin } from '#contracts';

export interface Part {
  origin: PartOrigin;
  text: string;
}

export interface ReadMessage {
  /** Its place among the messages as they were sent. */
  index: number;
  id: string | null;
  role: string;
  /** Who spoke; for a tool's result, the tool. */
  speaker: string | null;
  said: Moment | null;
  /** The time of the span or event that carried it, which plays no part in its identity. */
  carried?: Moment;
  /** Never empty, and no two neighbours share an origin. */
  parts: Part[];
}

export interface Transcript {
  messages: ReadMessage[];
  /** Parts that could not be read, and messages with no such part that gave no text. */
  skipped: number;
}

/** Input that cannot be read as a conversation. The message gives the place, cause and cure. */
export class TranscriptError extends Error {
  override readonly name: string = 'TranscriptError';

  constructor(
    readonly field: string,
    problem: string,
  ) {
    super(`${field} ${problem}`);
  }
}
