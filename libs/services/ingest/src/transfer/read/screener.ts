import { LRUCache } from 'lru-cache';
import { ContentLine, Metadata, type Policy } from '#contracts';
import { borrows, cleanText, tellingWordsOf } from '#domain';
import { type Limits, Refusal } from '#http';
import { screen, type Screened, screenField } from '#screen';

/** As at ingest, names are not screened: a message is known by them. */
const NAMES: ReadonlySet<string> = new Set(['name', 'sessionName', 'callerId', 'speaker', 'role']);
/** Their schemas leave no room for text. */
const NOT_TEXT: ReadonlySet<string> = new Set(
  'messageId sessionId memoryId amends type stance origin occurredAt kind consolidationId'.split(
    ' ',
  ),
);
const NO_WORDS: ReadonlySet<string> = new Set();
const MAX_CACHED_LENGTH: number = 2000;

/** Holds a file's content to the limits and to the namespace's policy. */
export class Screener {
  /** By row, the words that redaction took out of it. */
  private readonly removed = new Map<string, ReadonlySet<string>>();
  private readonly recent = new LRUCache<string, Screened>({ max: 5000 });
  private parts: string[] = [];

  constructor(
    private readonly policy: Policy,
    private readonly limits: Limits,
  ) {}

  /** Throws a `Refusal` for what is over a limit, or is refused. */
  async screened(
    line: ContentLine,
    derivedFrom: readonly string[],
  ): Promise<{ content: object; isRedacted: boolean }> {
    if (line.type === 'vectors') return { content: line.content, isRedacted: false };
    if (line.type === 'message') {
      this.parts = [...(line.content.continues ? this.parts.slice(-100) : []), line.content.text];
      this.limits.message('content.text', this.parts);
    }
    const removed = new Set(derivedFrom.flatMap((id) => [...(this.removed.get(id) ?? [])]));
    const changes: string[] = [];
    const redacted = await mapTexts(
      line.content,
      'content',
      async (text, field, key) => {
        const result = await this.screenedText(cleanText(text), field, key);
        if (result === text) return text;
        changes.push(field);
        const left = tellingWordsOf([result]);
        for (const word of tellingWordsOf([text])) if (!left.has(word)) removed.add(word);
        return result;
      },
      this.limits,
    );
    if (removed.size === 0)
      return {
        content: ContentLine.parse({ ...line, content: redacted }).content,
        isRedacted: changes.length > 0,
      };

    if (line.type === 'message')
      for (const word of tellingWordsOf([textOf(redacted)])) removed.delete(word);
    this.removed.set(line.id, removed);
    // A detector knows a secret as it was typed, and not lower-cased, cut short or out of its context.
    const hide = (text: string): Promise<string> => Promise.resolve(withoutWords(text, removed));
    const content =
      line.type === 'message' ? redacted : await mapTexts(redacted, 'content', hide, this.limits);
    return { content: ContentLine.parse({ ...line, content }).content, isRedacted: true };
  }

  private async screenedText(text: string, field: string, metadataKey?: string): Promise<string> {
    const screened =
      metadataKey === undefined
        ? (this.recent.get(text) ?? (await screen(text, this.policy)))
        : await screenField(metadataKey, text, this.policy);
    if (metadataKey === undefined && text.length <= MAX_CACHED_LENGTH)
      this.recent.set(text, screened);
    if (screened.refused.length === 0) return screened.text;
    const message = `holds what this namespace's policy refuses (${screened.refused.join(', ')})`;
    throw Refusal.ofFields(422, { field, message });
  }
}

function textOf(message: unknown): string {
  return message instanceof Object && 'text' in message ? String(message.text) : '';
}

function withoutWords(text: string, words: ReadonlySet<string>): string {
  return text.replace(/[\p{L}\p{N}\p{M}]+/gu, (word) =>
    borrows(word, NO_WORDS, words) ? 'redacted' : word,
  );
}

type Change = (text: string, field: string, metadataKey?: string) => Promise<string>;

/** Whatever is not known to be something else is text, so a field that is added later is screened too. */
async function mapTexts(
  value: unknown,
  field: string,
  change: Change,
  limits: Limits,
): Promise<unknown> {
  const name = field.slice(field.lastIndexOf('.') + 1);
  if (typeof value === 'string') {
    if (!NAMES.has(name)) return NOT_TEXT.has(name) ? value : change(value, field);
    limits.names({ [field]: value });
    return cleanText(value);
  }
  if (typeof value !== 'object' || value === null) return value;
  const isMetadata = name === 'metadata';
  const mapped: [string, unknown][] = [];
  for (const [key, inner] of Object.entries<unknown>(
    isMetadata ? limits.metadata(field, Metadata.parse(value)) : { ...value },
  )) {
    if (!isMetadata) mapped.push([key, await mapTexts(inner, `${field}.${key}`, change, limits)]);
    else mapped.push([key, typeof inner === 'string' ? await change(inner, field, key) : inner]);
  }
  return Array.isArray(value) ? mapped.map(([, item]) => item) : Object.fromEntries(mapped);
}
