import type { Turn } from '#domain';

export type Sample = Pick<Turn, 'origin' | 'text'>;

/** Model-labelled, for a namespace with the default policy. */
export interface Labelled {
  readonly instructions: readonly Sample[];
  readonly ordinary: readonly Sample[];
}

export function labelled(origin: Sample['origin'], texts: readonly string[]): Sample[] {
  return texts.map((text) => ({ origin, text }));
}
