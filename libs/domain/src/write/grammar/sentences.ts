export interface Sentence {
  readonly text: string;
  readonly start: number;
}

/** Anything longer is a paste or a run-on, and is not parsed. */
export const MAX_SENTENCE_LENGTH: number = 500;

const ABBREVIATION = /(?:^|[\s(])(?:dr|mr|mrs|prof|st|vs|etc|approx|e\.g|i\.e|[a-z]\.[a-z])$/i;
/** A quotation or code, which is passed over whole, or the signs that end a sentence. */
const BOUNDARY =
  /"[^"\n]{1,600}"|“[^”\n]{1,600}”|`[^`\n]{1,200}`|(?<=\s)'[^'\n]{1,300}'(?!\p{L})|([.!?…]{1,8}(?=\s|$)|[。！？\n])/gu;

export function sentencesOf(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  const close = (end: number): void => {
    const raw = text.slice(start, end);
    const trimmed = raw.trim();
    if (trimmed !== '') sentences.push({ text: trimmed, start: start + raw.indexOf(trimmed) });
    start = end;
  };
  for (const { 0: found, 1: stop, index } of text.matchAll(BOUNDARY)) {
    const end = index + found.length;
    if (stop === undefined) {
      if (/[.!?].$/.test(found) && /^ \p{Lu}/u.test(text.slice(end, end + 2))) close(end);
    } else if (stop !== '.' || !endsAbbreviation(text, index)) {
      close(end);
    }
  }
  close(text.length);
  return sentences;
}

function endsAbbreviation(text: string, stop: number): boolean {
  const before = text.slice(Math.max(0, stop - 8), stop);
  // "No. 5" and "Ms. Rossi" go on, where "I said no." and "500 ms." end.
  if (/(?:^|[\s(])no$/i.test(before)) return /^ \d/.test(text.slice(stop + 1, stop + 3));
  return ABBREVIATION.test(before) || /(?:^|(?<!\d)[\s(])ms$/i.test(before);
}
