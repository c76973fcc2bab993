/** The most that surely fits the server's 8 KiB. */
const LONGEST: number = 2400;

/** In a long message the question comes before what is pasted, or after it. */
export function queryFrom(text: string): string {
  const half = LONGEST / 2;
  return text.length <= LONGEST ? text : `${text.slice(0, half)}\n${text.slice(-half)}`;
}
