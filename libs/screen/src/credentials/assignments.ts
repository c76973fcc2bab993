import type { Stretch } from '#domain';
import { textBefore } from '../detector.js';
import { bare, isStandIn, isUnlikeAWord, looksGenerated, valueAt, type Written } from './values.js';

const PASSWORD: string =
  'pass(?:word|wd|phrase|code|wort)?|pwd|contraseña|senha|пароль|密码|パスワード';
const KEY: string =
  '(?:api|access|secret|private|auth|master|admin|encryption|signing|account|app|client|license|subscription)[ _.-]?key|_key|secret|token|credentials?';

/** The name must end in the word, so that `max_tokens` and `password_hint` are none. */
const ASSIGNMENT: RegExp = new RegExp(
  String.raw`(?:${PASSWORD}|${KEY})(?<sign>[\\"'\]*]{0,3}[ \t]{0,8}(?::=|=>|=(?!=)|:(?!:))(?:\*\*(?= ))?[ \t]{0,8}|>(?=[^\s<]{1,256}</)|(?<=--[\w-]{1,32}) (?!-))`,
  'gi',
);
const NAME_START: RegExp = /[\w.-]*$/;
const ANY_NAME: RegExp = new RegExp(`(?:${PASSWORD}|${KEY})$`, 'i');
const PASSWORD_NAME: RegExp = new RegExp(`(?:${PASSWORD})$`, 'i');
/** Cursors, a parser's tokens, a database's keys, and words that merely end alike. */
const NO_SECRET: RegExp =
  /(?:page|next|continuation|sync|cancel(?:lation)?|[be]os|pad|unk|sep|cls|mask)_?token$|(?:public|primary|foreign|sort|partition|cache|idempotency|object|topic|row|s3)_key$|^[a-z]+(?<!db|user|admin|root|smtp)pass$/i;
/** A call, an index, a member, a type with arguments, or an operator. */
const CODE: RegExp =
  /^[!&*@]?[A-Za-z_$][\w$]*(?:[([]|\??\.[A-Za-z_]+(?:[.([]|$)|::|->)|^[({[/~|]|^[^\p{L}\d]+$/u;
const IDENTIFIER: RegExp = /^(?:[A-Za-z_$]+\d{0,2}|[A-Z][A-Za-z]+-[A-Z][A-Za-z]+)$/;
const TYPE: RegExp =
  /^(?:str|text|any|bytes|bool(?:ean)?|number|u?int\d*|char|varchar|unknown|object)$/i;

interface Setting extends Written {
  readonly name: string;
  /** As in a shell, a URL or a file of settings, where a bare word is a value and no variable. */
  readonly isLiteral: boolean;
}

/** `API_KEY=…`, `"password": "…"`, `--token …`, `<secret>…</secret>` and their like. */
export function findAssigned(text: string): Stretch[] {
  const found: Stretch[] = [];
  let done = 0;
  for (const { 0: match, groups, index } of text.matchAll(ASSIGNMENT)) {
    const { sign = '' } = groups ?? {};
    const start = index + match.length;
    const written = start < done ? null : valueAt(text, start);
    if (!written) continue;
    const name =
      (NAME_START.exec(textBefore(text, index, 40))?.[0] ?? '') + match.slice(0, -sign.length);
    const value = written.isQuoted ? written.value : bare(untilNextSetting(written.value));
    const from = start + written.offset;
    const to = from + value.length;
    const endsLine = /^(?:[ \t]*(?:$|[\r\n#<])|\\n)/.test(text.slice(to, to + 8));
    const isLiteral =
      sign === '=' ? endsLine || !/^[,)]/.test(text.charAt(to)) : endsLine && !sign.includes('=');
    if (isSecret({ ...written, value, name, isLiteral })) found.push({ from, to });
    // A long value is read once, whatever names it holds.
    if (value.length > 256) done = to;
  }
  return found;
}

export function isSecretField(name: string, value: string): boolean {
  return (
    ANY_NAME.test(name) && isSecret({ name, value, offset: 0, isQuoted: true, isLiteral: true })
  );
}

function untilNextSetting(value: string): string {
  return value.split(/[&;,][A-Za-z_][\w.-]{0,40}[=:]/, 1)[0] ?? value;
}

/** The name of a variable that holds a secret, or a label for one. "monkey" is neither. */
function isLabel(value: string): boolean {
  const namesOne =
    /pass(?:word|wd)|pwd|secret|token|credential|(?:\b|_|api)key/i.test(value) ||
    /[a-z]Key/.test(value);
  return namesOne && /^[A-Za-z_ .:]+$/.test(value);
}

function isSecret({ name, value, isQuoted, isLiteral }: Setting): boolean {
  if (value.length < 4 || isStandIn(value) || NO_SECRET.test(name)) return false;
  if (!isQuoted && (CODE.test(value) || TYPE.test(value))) return false;
  if (isLabel(value)) return false;
  const isVariable = !isQuoted && !isLiteral && IDENTIFIER.test(value);
  if (!PASSWORD_NAME.test(name)) {
    const isEnvironment = /^[A-Z_\d]*(?:SECRET|_TOKEN|(?:API|ACCESS|SECRET)_?KEY)$/.test(name);
    if (isEnvironment && (isQuoted || isLiteral)) return /^[^\s/]\S{5,}$/.test(value);
    return (
      !isVariable &&
      looksGenerated(value) &&
      !/^\w{0,40}_key$(?<=(?<!api|access|secret|private)_key)/.test(name)
    );
  }
  if (/^pass$/i.test(name)) return /\d/.test(value) && /^[a-z]\S+$/i.test(value);
  if (isVariable) return /\d/.test(value);
  if (isQuoted) return !/^\p{Lu}\p{Ll}+ .* |^[\s,+]/u.test(value);
  return isLiteral || isUnlikeAWord(value);
}
