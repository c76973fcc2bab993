import type { Stretch } from '#domain';
import { lazily, matchesOf, TOKEN_START } from './detector.js';

const ibantools = lazily(() => import('ibantools'));

const IBAN_START: RegExp = new RegExp(
  String.raw`${TOKEN_START}([A-Z]{2})\d\d(?=(?:[ -]?[A-Z\d]){11})`,
  'gi',
);
const LONGEST_WRITTEN: number = 44;
const NAMED_ACCOUNT: RegExp =
  /\b(?:(?:bank|checking|savings) account(?: number| no\.?)?|routing number|sort code)(?: is)?[\s:=#"']{1,4}(?<value>\d(?:[ -]?\d){5,16})\b/gi;

export async function findBankAccounts(text: string): Promise<Stretch[]> {
  const found = matchesOf(text, NAMED_ACCOUNT);
  for (const { 1: country = '', index: from } of text.matchAll(IBAN_START)) {
    const { countrySpecs, isValidIBAN } = await ibantools();
    const length = countrySpecs[country.toUpperCase()]?.chars;
    if (!length) continue;
    // Its country gives its length, and so tells it from the words that follow.
    const [written] =
      new RegExp(String.raw`^(?:[ -]?[A-Z\d]){${length}}(?![A-Z\d])`, 'i').exec(
        text.slice(from, from + LONGEST_WRITTEN),
      ) ?? [];
    if (written && isValidIBAN(written.replace(/[ -]/g, '').toUpperCase()))
      found.push({ from, to: from + written.length });
  }
  return found;
}
