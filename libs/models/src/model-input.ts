import { cleanText, truncate } from '#domain';

/** Run to see that a model works, and to measure the width of its vectors. */
export const PROBE_TEXT: string = 'A short sentence.';

/** More than a local model's tokens can hold, and little enough to tokenise at once. */
const MAX_CHARACTERS: number = 2_000;

/** Text that any tokenizer takes: bounded, well formed, free of `<|control|>` tokens, not empty. */
export function modelInput(text: string, maxCharacters: number = MAX_CHARACTERS): string {
  const bounded = cleanText(truncate(text.trimStart(), maxCharacters));
  return bounded.replaceAll('<|', '< |').trim() || '.';
}
