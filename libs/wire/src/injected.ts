const OPEN = '<annals-memory>';
const CLOSE = '</annals-memory>';
/** Anything that a model might take for one of the tags, however it is spaced or cased. */
const TAG_START = /<(?=\s{0,16}\/?\s{0,16}annals-memory)/gi;

/** Marks recalled text, so that it is not learned again when it returns inside a transcript. */
export function wrapInjected(lines: readonly string[]): string {
  // NUL is dropped first, because dropping it later could join the halves of a tag.
  const body = lines.map((line) => line.replaceAll('\0', '').replace(TAG_START, '&lt;'));
  return [OPEN, ...body, CLOSE].join('\n');
}

/** Removes each whole block. A stray tag is somebody's own words, and stays. */
export function stripInjected(text: string): string {
  let kept = '';
  let done = 0;
  for (let open = text.indexOf(OPEN); open >= 0; open = text.indexOf(OPEN, done)) {
    const close = text.indexOf(CLOSE, open);
    if (close < 0) break;
    // A block never holds an opening tag, so the nearest one is its own.
    kept += text.slice(done, text.lastIndexOf(OPEN, close));
    done = close + CLOSE.length;
  }
  return kept + text.slice(done);
}
