import { AssertionContent, type Passage, type Policy, type Quarantine } from '#contracts';
import { quarantinesOf } from '#domain';
import type { Archive, ToldEvent } from '../read/archive.js';

/** The file's events as the receiving namespace's policy needs them. */
export async function applyPolicy(archive: Archive, policy: Policy): Promise<ToldEvent[]> {
  const events: ToldEvent[] = [];
  const reviewed = new Set<string>();
  const held = new Set<string>();
  for (const event of archive.events) {
    if (
      event.type === 'memory.superseded' &&
      (held.has(event.data.by) || held.has(event.data.memoryId))
    )
      continue;
    if (event.type === 'memory.quarantined') reviewed.add(event.data.assertionId);
    if (event.type !== 'memory.created' && event.type !== 'memory.reinforced') {
      events.push(await withStretchesMended(archive, event));
      continue;
    }
    const { assertionId } = event.data;
    if (held.has(assertionId)) continue;
    const quarantine = reviewed.has(assertionId)
      ? null
      : await quarantineOf(archive, assertionId, policy);
    reviewed.add(assertionId);
    if (quarantine) held.add(assertionId);
    events.push(
      quarantine
        ? {
            ...event,
            type: 'memory.quarantined',
            data: { ...event.data, memoryId: assertionId, ...quarantine },
          }
        : event,
    );
  }
  return events;
}

/** A namespace may ask for approval of instructions that needed none where they came from. */
async function quarantineOf(
  archive: Archive,
  id: string,
  policy: Policy,
): Promise<Quarantine | null> {
  if (!policy.quarantineHumanInstructions && !policy.quarantineModelInstructions) return null;
  const content = await archive.read(AssertionContent, archive.row(id));
  const { text } = await archive.message(content.sources[0].messageId);
  return quarantinesOf([{ content, text, isReworded: content.amends === null }], policy)[0] ?? null;
}

/** Redaction moves a message's words, so a stretch of one that was redacted becomes the whole of it. */
async function withStretchesMended(archive: Archive, event: ToldEvent): Promise<ToldEvent> {
  const mended = async ({ messageId, from, to }: Passage): Promise<Passage> => {
    const { length } = (await archive.message(messageId)).text;
    if (archive.row(messageId).isRedacted) return { messageId, from: 0, to: length };
    return { messageId, from: Math.min(from, to, length), to: Math.min(to, length) };
  };
  if (event.type === 'memory.quarantined' && event.data.from < event.data.to) {
    const { sources } = await archive.read(AssertionContent, archive.row(event.data.assertionId));
    const { from, to } = await mended({ ...event.data, messageId: sources[0].messageId });
    return { ...event, data: { ...event.data, from, to } };
  }
  if (event.type !== 'candidates.proposed') return event;
  const allMended = async (passages: readonly Passage[]): Promise<Passage[]> => {
    const all: Passage[] = [];
    for (const passage of passages) all.push(await mended(passage));
    return all;
  };
  const { unread, failure } = event.data;
  const rest = {
    unread: await allMended(unread),
    failure: failure && { ...failure, passages: await allMended(failure.passages) },
  };
  return { ...event, data: { ...event.data, ...rest } };
}
