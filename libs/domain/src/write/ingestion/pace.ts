/** Turns of one session that await a language model. */
export interface Gathered {
  readonly recordedAt: number;
  readonly characters: number;
  readonly urgent: boolean;
}

export interface Pace {
  readonly chunkCharacters: number;
  readonly quietMs: number;
  readonly maxMs: number;
}

/** When to stop gathering: a chunk is full, the caller waits, it has gone quiet or taken too long. */
export function readyAt(gathered: readonly Gathered[], pace: Pace): number {
  const characters = gathered.reduce((sum, each) => sum + each.characters, 0);
  if (characters >= pace.chunkCharacters || gathered.some(({ urgent }) => urgent)) return 0;
  const times = gathered.map(({ recordedAt }) => recordedAt);
  return Math.min(Math.max(...times) + pace.quietMs, Math.min(...times) + pace.maxMs);
}
