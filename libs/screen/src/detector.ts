import type { Stretch } from '#domain';

/** Finds one kind of sensitive text. It loads its library only for a text that may need it. */
export type Detector = (text: string) => Stretch[] | Promise<Stretch[]>;

/** Where a token may begin. Inside a JSON string that includes after an escaped line break. */
export const TOKEN_START: string = String.raw`(?<![A-Za-z0-9](?<!\\[nrt]))`;

/** Each match that `accepts`: its group `value`, which must end the match, or else all of it. */
export function matchesOf(
  text: string,
  pattern: RegExp,
  accepts: (value: string, match: RegExpExecArray) => boolean = () => true,
): Stretch[] {
  const found: Stretch[] = [];
  for (const match of text.matchAll(pattern)) {
    const value = match.groups?.value ?? match[0];
    const to = match.index + match[0].length;
    if (accepts(value, match)) found.push({ from: to - value.length, to });
  }
  return found;
}

export function textBefore(text: string, index: number, length: number): string {
  return text.slice(Math.max(0, index - length), index);
}

export function lazily<Loaded>(load: () => Promise<Loaded>): () => Promise<Loaded> {
  let loading: Promise<Loaded> | undefined;
  return () => (loading ??= load());
}
