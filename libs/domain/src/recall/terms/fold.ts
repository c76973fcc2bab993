const NON_ASCII = /[^\0-\x7f]/;
/** Normalising sorts each run of marks, which is quadratic in the run's length. */
const PILED_MARKS = /[\p{M}\uff9e\uff9f]{16,}/gu;
/** Accents, and the optional vowel points of Hebrew and Arabic. Other scripts spell with marks. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u0652]|[\ufe00-\ufe0f]|\u00ad/g;
const PLAIN_FORMS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  '’': "'",
};
const HAS_PLAIN_FORM = new RegExp(`[${Object.keys(PLAIN_FORMS).join('')}]`, 'g');

/** Takes away the differences that a reader ignores: case, accents, width, ligatures. */
export function fold(text: string): string {
  if (!NON_ASCII.test(text)) return text.toLowerCase();
  return text
    .replace(PILED_MARKS, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(OPTIONAL_MARKS, '')
    .replace(HAS_PLAIN_FORM, (letter) => PLAIN_FORMS[letter] ?? letter)
    .normalize('NFC');
}
