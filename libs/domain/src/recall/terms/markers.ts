import type { CalendarDate, MemoryId } from '#contracts';
import { isFunctionWord } from './function-words.js';
import { stem } from './stem.js';
import { wordsOf } from './tokenize.js';

// Markers are indexed like words. Each starts with a character that no word can start with.

/** The same for `car.colour`, `car_color` and "colour of the car". */
export function topicMarker(topicKey: string): string {
  const words = wordsOf(topicKey.replace(/[._:/-]/g, ' ')).filter((word) => !isFunctionWord(word));
  return topicMarkerOfTerms(words.length > 0 ? words.map(stem) : [topicKey]);
}

export function topicMarkerOfTerms(terms: readonly string[]): string {
  return `#${terms.toSorted().join(' ')}`;
}

export function exactMarker(fingerprint: number): string {
  return `=${fingerprint.toString(36)}`;
}

export function dateMarker(date: CalendarDate): string {
  return `@${date}`;
}

/** The day, month and year that a date lies in, as far as it gives them. */
export function dateMarkers(date: CalendarDate): string[] {
  return [...new Set([date, date.slice(0, 7), date.slice(0, 4)])].map(dateMarker);
}

/** The same from either end, so the graph follows a link as it does an entity that two documents name. */
export function linkMarker(one: MemoryId, other: MemoryId): string {
  return `>${[one, other].sort().join('')}`;
}
