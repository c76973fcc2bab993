import { z } from 'zod';

export interface Prompt<Reply> {
  readonly name: string;
  /** Recorded with all that the prompt produces. Change it whenever the wording or schema does. */
  readonly version: string;
  readonly instructions: string;
  readonly reply: z.ZodType<Reply>;
  /** A caller is waiting for it, so it does not queue behind ingestion. */
  readonly interactive?: boolean;
}

/*
 * The bounds below are sent to the server, where they end a model that loops. They are not
 * validated: a server may ignore them, and one long list is no reason to lose a whole reply.
 */

export function boundedText(maxLength: number): z.ZodString {
  return z.string().meta({ maxLength });
}

export function boundedList<Item>(item: z.ZodType<Item>, maxItems: number): z.ZodType<Item[]> {
  return z.array(item).meta({ maxItems });
}

/** For lists whose reader notices what is missing: a garbled item is left out, not fatal. */
export function forgivingList<Item>(item: z.ZodType<Item>, maxItems: number): z.ZodType<Item[]> {
  return z.preprocess(
    (list) => (Array.isArray(list) ? list.filter((each) => item.safeParse(each).success) : list),
    boundedList(item, maxItems),
  );
}

/** A server that enforces a bound closes the string there, in mid-sentence if need be. */
export function reachesBound(text: string, maxLength: number): boolean {
  return text.length >= maxLength;
}
