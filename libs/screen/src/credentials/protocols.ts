import type { Stretch } from '#domain';
import { matchesOf } from '../detector.js';
import { isStandIn, looksGenerated } from './values.js';

const KEY_HEADER: RegExp = /-{4,5} ?BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{4,5}/g;
const KEY_FOOTER: RegExp = /-{4,5} ?END [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{4,5}/;
/** Of a key that was cut short: its lines of base64, after any headers. */
const KEY_LINES: RegExp =
  /^(?:(?:\s|\\[nr]){1,16}(?:[A-Za-z\d+/=]{16,}|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{1,100}))+/;
const LONGEST_KEY: number = 16_384;

const JWT: RegExp = /eyJ(?<![\w-]eyJ(?<!\\[nrt]eyJ))[\w-]{8,}\.[\w-]{2,}(?:\.[\w-]+){0,3}/g;
const AUTHORIZATION: RegExp =
  /authorization[\\"'\]]{0,3}\s{0,4}[:=,]\s{0,4}[\\"'`]{0,2}(?:bearer|basic|token|bot|apikey) {1,4}(?<value>[\w~+/.:-]{5,}[\w~+/-]=*)/gi;
const BEARER: RegExp = /\bbearer {1,4}(?<value>[\w~+/.-]{11,}[\w~+/-]=*)/gi;
const BASIC: RegExp = /\bBasic (?<value>[A-Za-z\d+/]{8,}={0,2})/g;
const COOKIE: RegExp =
  /\b(?:sessionid|session_token|phpsessid|jsessionid|connect\.sid)=(?<value>[\w%.+/-]{16,})/gi;
/** A password may hold an `@` itself, so it runs to the last one before the host. */
const IN_URL: RegExp =
  /:\/\/[^\s:/?#"'[\]]{0,128}:(?!\d{1,5}[/?#,])(?<value>[^\s/"'<>]{1,256})(?=@[\w[])/g;
const IN_COMMAND: RegExp =
  /(?:\bcurl\b[^\n]{0,200}? (?:-u|--user) ?["']?[^\s:]{1,64}:|\b(?:mysql|mysqldump|mariadb)\b[^\n]{0,200}? -p["']?|\bsshpass -p ?["']?|\bIDENTIFIED BY ')(?<value>[^\s"'`]{3,256})/g;

/** Credentials that the form of a protocol or a command gives away. */
export function findInProtocols(text: string): Stretch[] {
  const isGiven = (value: string): boolean => !isStandIn(value) && !value.startsWith('[redacted');
  return [
    ...findPrivateKeys(text),
    ...matchesOf(text, JWT),
    ...matchesOf(text, AUTHORIZATION, (value) => isGiven(value) && !/^[a-z_]*token$/i.test(value)),
    ...matchesOf(text, BEARER, (value) => isGiven(value) && looksGenerated(value)),
    ...matchesOf(text, BASIC, isNameAndPassword),
    ...matchesOf(text, COOKIE, looksGenerated),
    ...matchesOf(text, IN_URL, isGiven),
    ...matchesOf(text, IN_COMMAND, isGiven),
  ];
}

function findPrivateKeys(text: string): Stretch[] {
  const headers = [...text.matchAll(KEY_HEADER)];
  return headers.flatMap(({ 0: header, index: from }, at) => {
    const start = from + header.length;
    const rest = text.slice(
      start,
      Math.min(start + LONGEST_KEY, headers[at + 1]?.index ?? Infinity),
    );
    const footer = KEY_FOOTER.exec(rest);
    const body = footer
      ? rest.slice(0, footer.index + footer[0].length)
      : KEY_LINES.exec(rest)?.[0];
    return body && /[A-Za-z\d+/]{8}/.test(body) ? { from, to: start + body.length } : [];
  });
}

function isNameAndPassword(base64: string): boolean {
  const decoded = Buffer.from(base64, 'base64').toString('latin1');
  return base64.length % 4 === 0 && /^[\x21-\x39\x3b-\x7e]+:[\x20-\x7e]*$/.test(decoded);
}
