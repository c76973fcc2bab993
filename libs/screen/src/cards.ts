import type { Stretch } from '#domain';
import { lazily, matchesOf, textBefore, TOKEN_START } from './detector.js';

const validator = lazily(async () => (await import('card-validator')).default);

/** Unbroken, or grouped as cards are printed, and no part of an id, a decimal or a longer number. */
const NUMBER: RegExp = new RegExp(
  String.raw`(?=\d{4})${TOKEN_START}(?<!\d[.-]|[_+])` +
    String.raw`(?:\d{13,19}|\d{4}([ .-]| - | {2})(?:\d{6}\1\d{4,5}|\d{4}\1\d{4}\1(?:\d{4}(?:\1\d{3})?|\d{1,3})))` +
    String.raw`(?![A-Za-z0-9_]|[.-]\d|-[a-f]{1,12}\d)`,
  'g',
);
const SECURITY_CODE: RegExp =
  /\b(?:cv[vc]2?|card (?:security|verification) (?:code|value))\b(?: (?:code|number))?(?: is| was)?[\s:=#"'\\]{1,6}(?<value>\d{3,4})\b/gi;

const NAMES_A_CARD: RegExp =
  /card|visa|amex|american express|discover|maestro|diners|jcb|unionpay|credit|debit|\b(?:cc|pan)\b|karte|carte|tarjeta|cart[aã]o?|карт|卡|カード/i;
const NAMES_ANOTHER_NUMBER: RegExp =
  /(?:order|invoice|tracking|ticket|serial|reference|\bref|transaction|booking|shipment|parcel|imei|isbn|sku|seed|timestamp|(?:\b|_)id)(?:[ _]?(?:number|no\.?|id))?(?: is| was)?[\s:=#"'\\]{0,6}$/i;
/** The rest of an IBAN, a row of figures, or a path. */
const CONTINUES: RegExp = /(?:\b[A-Z]{2}\d\d(?: [A-Z\d]{4})? |(?<![\d/-])\d{4} |\w\/)$/;
const CUE_REACH: number = 48;

export async function findCards(text: string): Promise<Stretch[]> {
  const found = matchesOf(text, SECURITY_CODE);
  let lastEnd = -Infinity;
  for (const { 0: written, index: from } of text.matchAll(NUMBER)) {
    const before = textBefore(text, from, CUE_REACH).replaceAll('[redacted card]', '');
    // The "id" of `userId` is a word, and that of "paid" is not.
    const words = before.replace(/(?<=[a-z])(?=I[Dd])/g, '_');
    if (NAMES_ANOTHER_NUMBER.test(words) && !NAMES_A_CARD.test(before.slice(-20))) continue;
    const isNamed = NAMES_A_CARD.test(before);
    if (!isNamed && from > lastEnd + 1 && CONTINUES.test(before)) continue;
    // A last group of three may be the security code.
    for (const number of new Set([written, written.replace(/(?<=.{19})\D+\d{3}$/, '')])) {
      if (!(await isCard(number.replace(/\D/g, ''), isNamed))) continue;
      found.push({ from, to: (lastEnd = from + written.length) });
      break;
    }
  }
  return found;
}

/** One number in ten passes the checksum, so a rare length or a catch-all range must be named. */
async function isCard(digits: string, isNamed: boolean): Promise<boolean> {
  if (!isNamed && !/^[2-6]\d{13,15}$/.test(digits)) return false;
  const { isValid, card } = (await validator()).number(digits, { luhnValidateUnionPay: true });
  return isValid && (isNamed || card?.type !== 'maestro');
}
