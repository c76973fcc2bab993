import { isIPv4, isIPv6 } from 'node:net';
import type { Stretch } from '#domain';
import { matchesOf, textBefore } from './detector.js';

const DOMAIN: RegExp = /@(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,24}(?![\p{L}\d])/gu;
const ASCII_DOMAIN: RegExp = /^@(?:[a-z\d-]+\.)+[a-z]{2,}/i;
const LOCAL_PART: RegExp = /(?<!\\)[\w\p{Script=Latin}][\w\p{Script=Latin}.%+'-]*$/u;
/** A picture at double size, or a remote of git. */
const NO_MAILBOX: RegExp = /^git@|@\dx\.\w+$/;

const IPV4: RegExp = /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)/g;
const IPV6: RegExp = /(?<![\w:])[\da-f]{3,4}(?::[\da-f]{0,4}){2,7}(?![\w:])/gi;
const HEADING: RegExp = /^\n?\d(?:\.\d){3} \p{Lu}/u;
const A_VERSION: RegExp = /(?:version|release|build|section|\bv|==|\w\/)[\s:="']{0,4}$/i;

/** Found from the `@` outwards, since nearly any word could begin one. */
export function findEmails(text: string): Stretch[] {
  if (!text.includes('@')) return [];
  return [...text.matchAll(DOMAIN)].flatMap(({ 0: written, index: at }) => {
    const [local] = LOCAL_PART.exec(textBefore(text, at, 64)) ?? [];
    // Some scripts put no space before the next word.
    const [domain = written] = ASCII_DOMAIN.exec(written) ?? [];
    if (local === undefined || NO_MAILBOX.test(local + domain)) return [];
    return { from: at - local.length, to: at + domain.length };
  });
}

export function findIpAddresses(text: string): Stretch[] {
  const isAddress = (value: string, { index }: RegExpExecArray): boolean =>
    isIPv4(value) &&
    !HEADING.test(text.slice(Math.max(0, index - 1), index + 10)) &&
    !/^(?:127|0|255)\./.test(value) &&
    !A_VERSION.test(textBefore(text, index, 12));
  return [
    ...matchesOf(text, IPV4, isAddress),
    ...matchesOf(text, IPV6, (value) => isIPv6(value) && /\d.*:[\da-f]{2}|\d.*::\d$/i.test(value)),
  ];
}
