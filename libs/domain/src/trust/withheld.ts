import { replaceStretches, type Stretch } from './stretch.js';

const MARKER: string = '[quarantined]';

/** A message, with the stretches of it that await approval. */
export interface Withholding {
  readonly text: string;
  readonly withheld: readonly Stretch[];
}

/** For the stages and the index. Places in the text stay as they are, since checkpoints name them. */
export function blanked({ text, withheld }: Withholding): string {
  return replaceStretches(text, withheld, ({ from, to }) => '\n'.padEnd(to - from));
}

/** For a reader. Null if no word is left. */
export function servable(message: Withholding): string | null {
  if (message.withheld.length === 0) return message.text;
  if (!/[\p{L}\p{N}]/u.test(blanked(message))) return null;
  return replaceStretches(message.text, message.withheld, () => MARKER);
}
