import { Inject, Injectable } from '@nestjs/common';
import type { Filter, Metadata } from '#contracts';
import { cleanText } from '#domain';
import { SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import { Refusal } from './refusal.js';

type Limit = Extract<keyof Settings, `ANNALS_MAX_${string}`>;

/** The limits that are settings, which is why the schemas cannot hold them. */
@Injectable()
export class Limits {
  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  names(names: Readonly<Record<string, string | null | undefined>>): void {
    for (const [field, name] of Object.entries(names)) {
      // A code point is one or two units, so only a name near the limit needs counting.
      const near = name?.slice(0, 2 * this.settings.ANNALS_MAX_NAME_CHARACTERS + 2) ?? '';
      this.check(field, Array.from(near).length, 'ANNALS_MAX_NAME_CHARACTERS', 'characters', 400);
    }
  }

  messageCount(count: number): void {
    this.check('messages', count, 'ANNALS_MAX_MESSAGES', 'messages', 413);
  }

  message(field: string, texts: readonly string[]): void {
    const bytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
    this.check(field, bytes, 'ANNALS_MAX_MESSAGE_BYTES', 'bytes', 413);
  }

  query(query: string, field = 'query'): void {
    this.check(field, Buffer.byteLength(query), 'ANNALS_MAX_QUERY_BYTES', 'bytes', 400);
  }

  include(names: readonly string[]): void {
    this.check('include', names.length, 'ANNALS_MAX_INCLUDE', 'profiles', 400);
    for (const name of names) this.names({ include: name });
  }

  page(limit: number): void {
    this.check('limit', limit, 'ANNALS_MAX_PAGE_ITEMS', 'items', 400);
  }

  /** Checks it, and returns it clean. */
  metadata(field: string, metadata: Metadata): Metadata {
    return this.cleanRecord(field, metadata, cleanScalar);
  }

  /** Checks it, and returns it clean. */
  filter(filter: Filter): Filter {
    this.names({ 'filter.sessionId': filter.sessionId, 'filter.speaker': filter.speaker });
    return { ...filter, metadata: this.metadataFilter('filter.metadata', filter.metadata) };
  }

  metadataFilter(
    field: string,
    filter: Readonly<Record<string, Metadata[string] | Metadata[string][]>> = {},
  ): Record<string, Metadata[string][]> {
    return this.cleanRecord(field, filter, (values) => [values].flat().map(cleanScalar));
  }

  private cleanRecord<Given, Clean>(
    field: string,
    record: Readonly<Record<string, Given>>,
    clean: (value: Given) => Clean,
  ): Record<string, Clean> {
    const entries = Object.entries(record);
    this.check(field, entries.length, 'ANNALS_MAX_METADATA_KEYS', 'keys', 400);
    this.check(
      field,
      Buffer.byteLength(JSON.stringify(record)),
      'ANNALS_MAX_METADATA_BYTES',
      'bytes',
      400,
    );
    const cleaned = new Map(entries.map(([key, value]) => [cleanText(key), clean(value)]));
    if (cleaned.size < entries.length || cleaned.has('__proto__')) {
      throw Refusal.ofFields(400, {
        field,
        message: 'has a key that is another once NUL and lone surrogates are cleaned',
      });
    }
    return Object.fromEntries(cleaned);
  }

  private check(field: string, size: number, limit: Limit, unit: string, status: number): void {
    if (size <= this.settings[limit]) return;
    const message = `is over the limit of ${this.settings[limit]} ${unit} (${limit}): send less, or raise it`;
    throw Refusal.ofFields(status, { field, message });
  }
}

function cleanScalar(value: Metadata[string]): Metadata[string] {
  return typeof value === 'string' ? cleanText(value) : value;
}
