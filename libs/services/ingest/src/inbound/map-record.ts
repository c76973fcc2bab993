import type { Delivery } from '#bus';
import type { FieldSource, Mapping } from '#contracts';
import { formatMoment } from '#domain';
import { readTimestamp } from '#transcripts';

/** A platform's own event as an ingest body, yet to be checked. Null when `only` passes it over. */
export function mapRecord(
  mapping: Mapping,
  { key, headers }: Delivery,
  value: unknown,
): object | null {
  const record = { value, key, headers: Object.fromEntries(headers) };
  const read = (source: FieldSource | undefined): unknown =>
    typeof source === 'string' ? (valueAt(source, record) ?? undefined) : source?.value;
  // Platforms number their users and their chats.
  const name = (source: FieldSource | undefined): unknown => {
    const found = read(source);
    return Number.isSafeInteger(found) ? String(found) : found;
  };

  const isWanted = Object.entries(mapping.only).every(([pointer, wanted]) =>
    wanted.includes(String(read(pointer))),
  );
  if (!isWanted) return null;

  const role = name(mapping.role ?? { value: 'user' });
  const message = {
    role: new Map<unknown, string>(Object.entries(mapping.roles)).get(role) ?? role,
    content: read(mapping.content),
    id: read(mapping.id),
    name: name(mapping.speaker),
    timestamp: read(mapping.timestamp),
  };
  const metadata = Object.entries(mapping.metadata)
    .map(([field, source]) => [field, read(source)] as const)
    .filter(([, found]) => found !== undefined);
  return {
    ...(mapping.namespace !== undefined && { namespace: name(mapping.namespace) }),
    profile: name(mapping.profile),
    sessionId: name(mapping.sessionId),
    metadata: Object.fromEntries(metadata),
    ...(mapping.messages === undefined
      ? { messages: message.content === undefined ? undefined : [message] }
      : {
          messages: read(mapping.messages),
          speaker: message.name,
          timestamp: timeOf(message.timestamp),
        }),
  };
}

/** RFC 6901. */
function valueAt(pointer: string, root: unknown): unknown {
  return pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<unknown>(
      (parent, step) =>
        parent instanceof Object ? Object.getOwnPropertyDescriptor(parent, step)?.value : undefined,
      root,
    );
}

/** A request's time is RFC 3339 alone, where a message's may be an epoch number too. */
function timeOf(written: unknown): string | undefined {
  const moment = readTimestamp(written, 'timestamp');
  return moment ? formatMoment(moment) : undefined;
}
