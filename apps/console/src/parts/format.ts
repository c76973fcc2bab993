const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
const TIME = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** The day as it is written: the speaker's own for what was said, and otherwise UTC's. */
export function day(time: string): string {
  return DAY.format(new Date(time.slice(0, 10)));
}

/** By the reader's clock. */
export function moment(time: string): string {
  return TIME.format(new Date(time));
}

export function number(count: number): string {
  return count.toLocaleString('en');
}

export function compact(count: number): string {
  return COMPACT.format(count);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** A text may be a megabyte long. */
export function clipped(text: string, most = 400): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\uD800-\uDBFF]$/, '')}…` : text;
}
