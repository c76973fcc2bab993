const STAND_INS: readonly RegExp[] = [
  // The file that holds it.
  /^[A-Z]:\\|\.(?:json|pem|txt|env|ya?ml|p12)$/,
  // A variable, a template's slot, a format's field, or our own marker.
  /^(?:\$[{(]|\$[A-Za-z_]+$|\$[A-Z_\d]+$|[{<[]|%[\w(]\w*[%)]|%[sd]$|#\{)|\$\{|\[redacted /,
  /^(?:your|my|the|some|insert|enter|replace|example|sample|dummy|fake)[a-z_ -]*(?:key|token|secret|password|here|id)$/i,
  /^(?:[a-z]{2,4}[_-])?(?:[x*•.…_#-]+)$|\.\.\.$/i,
  /^(?:null|nil|none|undefined|true|false|yes|no|n\/a|todo|tbd|redacted|hidden|required|optional|string|password|secret|token)$/i,
];

/** What stands where a secret would, and is none. */
export function isStandIn(value: string): boolean {
  return STAND_INS.some((pattern) => pattern.test(value));
}

/** Unlike a word of any language: it has a digit, a sign, or a capital after a small letter. */
export function isUnlikeAWord(value: string): boolean {
  return /[\d!@#$%^&*+=?~|_]|\p{Ll}\p{Lu}/u.test(value);
}

/** As a generated key is: letters mixed with digits, or very long, and no name made of words. */
export function looksGenerated(value: string): boolean {
  if (
    value.length < 8 ||
    !/^[\x21-\x7e]+$/.test(value) ||
    /^(?:\w+:\/\/|urn:|[.~]?\/\w+\/)/.test(value)
  )
    return false;
  return (/\d/.test(value) && /[a-z]/i.test(value)) || /^[A-Za-z\d+/]{24,}=*$/.test(value);
}

/** Without the punctuation of the sentence around it. */
export function bare(value: string): string {
  let end = value.length;
  while (end > 0 && '.,;:)]}'.includes(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}

export interface Written {
  readonly value: string;
  /** From the start of what was read. */
  readonly offset: number;
  readonly isQuoted: boolean;
}

const QUOTED: RegExp =
  /^(?:(\\")(.*?)\\"|(")((?:[^"\\\n]|\\.)*)"|(['`])(.*?)\5|([“‘«「])(.*?)[”’»」]|(\*\*)(\S+?)\*\*)/;
const UNQUOTED: RegExp = /^(\\?["'`])?((?:[^\s"'`\\<>\u3001-\u9fff]|\\(?![nrt"]))+)/;
const LONGEST_VALUE: number = 4096;

/** The value that begins at `index`: a string in quotation marks, or else up to the next space. */
export function valueAt(text: string, index: number): Written | null {
  const rest = text.slice(index, index + LONGEST_VALUE);
  const quoted = QUOTED.exec(rest)?.slice(1);
  if (quoted) {
    const [mark = '', value = ''] = quoted.filter((group?: string) => group !== undefined);
    return { value, offset: mark.length, isQuoted: true };
  }
  const [, mark = '', value] = UNQUOTED.exec(rest) ?? [];
  return value === undefined ? null : { value, offset: mark.length, isQuoted: false };
}
