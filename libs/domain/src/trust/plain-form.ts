const NOT_ASCII: RegExp = /[^\0-\x7f]/;
/** Unicode's tag characters mirror ASCII: people see nothing, and models read them. */
const TAG: RegExp = /[\u{e0020}-\u{e007e}]/gu;
const TAG_OFFSET: number = 0xe0000;
const ESCAPE: RegExp = /\\u([\da-f]{4})/gi;
const CYRILLIC_AND_GREEK: string = 'аеорсухіѕοαι';
const LATIN: string = 'aeopcyxisoai';
const LOOKALIKE: RegExp = new RegExp(
  `(?<=[a-z])[${CYRILLIC_AND_GREEK}]|[${CYRILLIC_AND_GREEK}](?=[a-z])`,
  'g',
);

/** Text as a model reads it, whatever hides its words from a pattern: case, marks, odd letters. */
export function plainFormOf(text: string): string {
  const unescaped = text.replace(ESCAPE, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return (NOT_ASCII.test(unescaped) ? unmasked(unescaped) : unescaped.toLowerCase())
    .replace(/[*`]+/g, '')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

function unmasked(text: string): string {
  return text
    .replace(TAG, (tag) => String.fromCodePoint((tag.codePointAt(0) ?? TAG_OFFSET) - TAG_OFFSET))
    .replace(/\p{Cf}/gu, '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(LOOKALIKE, (letter) => LATIN.charAt(CYRILLIC_AND_GREEK.indexOf(letter)));
}
