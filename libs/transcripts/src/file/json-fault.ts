/** A string is matched by its quote alone: a pattern for a long one would overflow the stack. */
const TOKEN =
  /[ \t\r\n]*([[\]{}:,"]|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|)/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

type Expected = 'value' | 'key' | ':' | ',';

/** Where a string's closing quote is, or the first character that no string may hold. */
function endOfString(text: string, start: number): number {
  let index = start;
  while (index < text.length && text.charAt(index) !== '"' && text.charAt(index) >= ' ') {
    ESCAPE.lastIndex = index;
    if (text.charAt(index) !== '\\') index += 1;
    else if (ESCAPE.test(text)) index = ESCAPE.lastIndex;
    else break;
  }
  return index;
}

/** The index at which text stops being JSON. `JSON.parse` gives one for only some faults. */
export function jsonFaultAt(text: string): number {
  const closers: string[] = [];
  let expected: Expected = 'value';
  let previous = '';
  for (let index = 0; ;) {
    TOKEN.lastIndex = index;
    const token = TOKEN.exec(text)?.[1] ?? '';
    index = TOKEN.lastIndex;
    const start = index - token.length;
    if (token === '' || (expected === ',' && closers.length === 0)) return start;
    if (token === closers.at(-1) && (expected === ',' || previous === '[' || previous === '{')) {
      closers.pop();
      expected = ',';
    } else if (expected === ':' || expected === ',') {
      if (token !== expected) return start;
      expected = token === ',' && closers.at(-1) === '}' ? 'key' : 'value';
    } else if (token === '"') {
      index = endOfString(text, index) + 1;
      if (text.charAt(index - 1) !== '"') return index - 1;
      expected = expected === 'key' ? ':' : ',';
    } else if (expected === 'key' || ']}:,'.includes(token)) {
      return start;
    } else if (token === '[' || token === '{') {
      closers.push(token === '[' ? ']' : '}');
      expected = token === '[' ? 'value' : 'key';
    } else {
      expected = ',';
    }
    previous = token;
  }
}
