import type { Stretch } from '#domain';
import { lazily, matchesOf } from './detector.js';

const phoneNumbers = lazily(() => import('libphonenumber-js'));

const INTERNATIONAL: RegExp = /(?<![\w+)])\+[1-9](?:[ .()-]{0,2}\d){6,16}(?!\w)/g;
const NORTH_AMERICAN: RegExp =
  /(?<![\w.+-])(?:1[ .-])?(?:\([2-9]\d\d\) ?[2-9]\d\d[ .-]|[2-9]\d\d([.-])[2-9]\d\d\1)\d{4}(?![\w-]|\.\d)/g;
/** Without its country a number could be anything, unless the words say what it is. */
const NAMED: RegExp =
  /\b(?:(?:tele|cell ?)?phone|tel|mobile|cell|fax|whatsapp|(?:call|text|ring|reach) (?:me|us|him|her|them)|(?:my|his|her) number)(?:[ _]?(?:number|no))?(?: (?:is|at|on))?[\s:=.#"'\\]{1,6}(?<value>\(?\d(?:[ .()/-]{0,2}\d){6,13})(?!\w)/gi;
const DATE: RegExp = /^(?:\d{4}([./-])\d\d?\1\d\d?|\d\d?([./-])\d\d?\2\d{4})\b/;

export async function findPhones(text: string): Promise<Stretch[]> {
  const found = [
    ...matchesOf(text, NORTH_AMERICAN),
    ...matchesOf(text, NAMED, (number) => !DATE.test(number)),
  ];
  for (const { 0: written, index: from } of text.matchAll(INTERNATIONAL)) {
    if (/^\+\d+\.\d+$/.test(written)) continue;
    const { isPossiblePhoneNumber } = await phoneNumbers();
    // The last group may be another number that happens to follow.
    const number = [written, written.replace(/ \d+$/, '')].find((each) =>
      isPossiblePhoneNumber(each),
    );
    if (number) found.push({ from, to: from + number.length });
  }
  return found;
}
