// The two functions that libs/transcripts takes from Node. vite.config.ts puts this in their place.

/** A terminal's colours and cursor moves, and its titles and links. */
const ESCAPES: RegExp =
  // eslint-disable-next-line no-control-regex -- these are what it looks for
  /(?:\u001B\[|\u009B)[0-?]*[ -/]*[@-~]|\u001B\][^\u0007\u001B]*(?:\u0007|\u001B\\)/g;

export function stripVTControlCharacters(text: string): string {
  return text.replace(ESCAPES, '');
}

/** Only for writing a message in a vendor's format, which the console never does. */
export function createHash(): never {
  throw new Error('The console reads messages, and writes none.');
}
