import type { Stretch } from '#domain';
import { matchesOf } from './detector.js';

interface Format {
  readonly pattern: RegExp;
  readonly isValid?: (id: string) => boolean;
}

/** Those whose form or check digit gives them away. */
const FORMATS: Readonly<Record<string, Format>> = {
  'United States': { pattern: /(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?![\w-])/g },
  'United Kingdom': { pattern: /\b[A-CEGHJ-PR-TW-Z]{2}( ?)\d\d\1\d\d\1\d\d\1[A-D]\b/g },
  Italy: { pattern: /\b[A-Z]{6}\d\d[A-EHLMPRST][0-7]\d[A-Z]\d{3}[A-Z]\b/g },
  Brazil: { pattern: /(?<![\w.])\d{3}\.\d{3}\.\d{3}-\d\d\b/g },
  Spain: { pattern: /(?<![\w-])[\dXYZ]\d{7}-?[A-Z](?![\w-])/g, isValid: hasSpanishLetter },
  China: {
    pattern: /\b[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dX]\b/g,
    isValid: hasChineseCheckDigit,
  },
};

/** Any country's, when the words say what it is. */
const NAMED: RegExp =
  /\b(?:ssn|social (?:security|insurance)|national (?:id|identity|insurance)|(?:id|identity) card|passport|tax (?:id|file)|driver'?s licen[cs]e|driving licen[cs]e|aadhaa?r|bsn|cpf|dni|pesel|personnummer|steuer-?id)(?:[ _]?(?:number|no\.?))?(?: is)?[\s:=#"'\\]{1,6}(?<value>[A-Z]{0,3}\d(?:[ .-]?\d){5,17}[A-Z]?)\b/gi;

export function findNationalIds(text: string): Stretch[] {
  return [
    ...matchesOf(text, NAMED),
    ...Object.values(FORMATS).flatMap(({ pattern, isValid }) => matchesOf(text, pattern, isValid)),
  ];
}

function hasSpanishLetter(id: string): boolean {
  const number = id.slice(0, 8).replace(/^[XYZ]/, (letter) => String('XYZ'.indexOf(letter)));
  return 'TRWAGMYFPDXBNJZSQVHLCKE'[Number(number) % 23] === id.at(-1);
}

/** ISO 7064, MOD 11-2. */
function hasChineseCheckDigit(id: string): boolean {
  const digits = Array.from(id, (digit) => (digit === 'X' ? 10 : Number(digit)));
  return digits.reduce((sum, digit) => (2 * sum + digit) % 11, 0) === 1;
}
