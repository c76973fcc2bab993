import { stretchOf } from './quarantine-of.js';
import { overlaps, replaceStretches, type Stretch } from './stretch.js';

export interface Withheld extends Stretch {
  /** A forgotten memory quotes it. Any other awaits approval. */
  readonly isForgotten?: boolean;
}

/** A message, with the stretches of it that recall leaves out. */
export interface Withholding {
  readonly text: string;
  readonly withheld: readonly Withheld[];
}

/** For the stages and the index. Places in the text stay as they are, since checkpoints name them. */
export function blanked({ text, withheld }: Withholding): string {
  return replaceStretches(text, withheld, ({ from, to }) => '\n'.padEnd(to - from));
}

/** For a reader. Null if no word is left. */
export function servable(message: Withholding): string | null {
  if (message.withheld.length === 0) return message.text;
  if (!/[\p{L}\p{N}]/u.test(blanked(message))) return null;
  return replaceStretches(message.text, message.withheld, ({ isForgotten }) =>
    isForgotten ? '[forgotten]' : '[quarantined]',
  );
}

/** A quotation from a message, without the words of it that are forgotten. */
export function quotable(quote: string, { text, withheld }: Withholding): string {
  const { from, to } = stretchOf(quote, text);
  const within = withheld
    .filter((stretch) => stretch.isForgotten && overlaps(stretch, { from, to }))
    .map((stretch) => ({ from: Math.max(0, stretch.from - from), to: stretch.to - from }));
  return within.length === 0
    ? quote
    : replaceStretches(text.slice(from, to), within, () => '[forgotten]');
}
