const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth';

const VALUES = new Map<string, number>([
  ...SMALL.split(' ').map((word, i): [string, number] => [word, i]),
  ...TENS.split(' ').map((word, i): [string, number] => [word, 20 + 10 * i]),
]);

/** A number in digits, however it was written; null for any other word. */
export function digitsOf(word: string): string | null {
  if (/^[-+~#$€£¥]{0,2}\d/.test(word)) return word.replaceAll(',', '');
  const [tens = '', units] = word.split('-');
  const first = VALUES.get(tens);
  if (first === undefined) return null;
  if (units === undefined) return String(first);
  const second = VALUES.get(units);
  // "fifty-fifty" and "two-three" are no sums.
  return second !== undefined && first >= 20 && second < 10 ? String(first + second) : null;
}

export function isOrdinal(word: string): boolean {
  return /^\d{1,4}(?:st|nd|rd|th)$/.test(word) || ORDINALS.split(' ').includes(word);
}

export function isClockTime(word: string): boolean {
  return /^(?:\d{1,2}(?::\d\d(?:[ap]m)?|(?:\.\d\d)?[ap]m)|noon|midnight|midday|[ap]\.?m|o'clock)$/.test(
    word,
  );
}
