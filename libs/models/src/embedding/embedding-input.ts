import { cleanText, truncate } from '#domain';

/** Embedded on every load, to measure the model's width and to see that it works. */
export const PROBE_TEXT: string = 'A short sentence.';

/** Text that any tokenizer takes: bounded, well formed, free of `<|control|>` tokens, not empty. */
export function embeddingInput(text: string, maxCharacters: number): string {
  const bounded = cleanText(truncate(text.trimStart(), maxCharacters));
  return bounded.replaceAll('<|', '< |').trim() || '.';
}
