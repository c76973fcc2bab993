import { randomUUID } from 'node:crypto';
import { SessionContent, SessionId } from '#contracts';
import { buriedBy, groupBy, identify, type KnownMessages } from '#domain';
import { type HeldPart, Holdings, type ProfileTransaction, type SessionEnd } from '#store';
import type { Archive, Part } from '../read/archive.js';
import type { Fates, Known } from './fates.js';
import { type Whole, wholeMessagesOf } from './whole-messages.js';

/** Tells a file's messages from the profile's by id, and else just as ingest would if they were sent again. */
export async function placeMessages(
  transaction: ProfileTransaction,
  archive: Archive,
  known: Known,
  fates: Fates,
): Promise<void> {
  const isEmpty = transaction.head.version === 0;
  for (const [fileId, parts] of groupBy(
    [...archive.parts.values()],
    ({ sessionId }) => sessionId,
  )) {
    const { name } = await archive.read(SessionContent, archive.row(fileId));
    const stored = isEmpty ? null : await transaction.sessions.named(name);
    const isTaken = known.stored.has(fileId) || known.erased.has(fileId);
    const id = stored?.id ?? (isTaken ? SessionId.parse(randomUUID()) : fileId);
    fates.sessions.set(fileId, { id, name, isNew: !stored });

    const held = stored ? await new Holdings(transaction).partsOf(stored.id) : [];
    const inOrder = parts.toSorted((a, b) => a.position - b.position);
    const wholes = await wholeMessagesOf(archive, inOrder, name, transaction.key);
    const isBuried = buriedBy(isEmpty ? [] : await transaction.erased.tombstonesFor(wholes));
    for (const whole of wholes) {
      const isHeld = whole.parts.some((part) => known.stored.has(part.id));
      if (whole.parts.some((part) => known.erased.has(part.id)) || (!isHeld && isBuried(whole)))
        for (const part of whole.parts) fates.bury(part.id);
    }
    match(
      wholes.filter(({ parts: [first] }) => !fates.buried.has(first.id)),
      held,
      known,
      fates,
    );
    place(inOrder, id, stored && { ...stored, held, isSame: stored.id === fileId }, fates);
  }
}

function match(
  wholes: readonly Whole[],
  held: readonly HeldPart[],
  known: Known,
  fates: Fates,
): void {
  const identities = identify(wholes, knownOf(held));
  const ids = new Set<string>(held.map(({ id }) => id));
  const inFile = new Set(wholes.flatMap(({ parts }) => parts.map(({ id }) => id)));
  const alike = groupBy(
    held.filter(({ id }) => !inFile.has(id)),
    ({ fingerprint }) => fingerprint,
  );

  wholes.forEach(({ parts, key, fingerprint }, index) => {
    if (parts.some(({ id }) => known.stored.has(id))) {
      for (const { id } of parts) if (ids.has(id)) fates.held.set(id, id);
      return;
    }
    const twins = identities[index] === 'duplicate' ? (alike.get(fingerprint) ?? []) : [];
    const pairs = parts.flatMap(({ id, origin }) => {
      const at = twins.findIndex(
        (twin) => twin.origin === origin && (key === null || twin.key === key),
      );
      // The same words may have been said many times, and each twin stands for one of those.
      return (at < 0 ? [] : twins.splice(at, 1)).map((twin) => [id, twin.id] as const);
    });
    for (const [id, twin] of pairs) fates.held.set(id, twin);
    if (pairs.length > 0) return;
    parts.forEach(({ id }, part) => {
      fates.fresh.add(id);
      fates.identities.set(id, {
        key,
        fingerprint,
        revises: part === 0 && identities[index] === 'revision',
      });
    });
  });
}

function knownOf(held: readonly HeldPart[]): KnownMessages {
  const byKey = groupBy(
    held.filter(({ key }) => key !== null),
    ({ key }) => key ?? '',
  );
  const fingerprints = new Map(
    held.flatMap(({ sequence, fingerprint }) =>
      sequence === null ? [] : [[sequence, fingerprint] as const],
    ),
  );
  return {
    keys: new Map(
      [...byKey].map(([key, same]) => [key, same.map(({ fingerprint }) => fingerprint)]),
    ),
    fingerprints,
    length: fingerprints.size,
  };
}

/**
 * New messages follow those that the session has. They keep their positions where those are free in
 * the very same session, so that two speakers' exports of one conversation interleave again.
 */
function place(
  parts: readonly Part[],
  sessionId: SessionId,
  stored: (SessionEnd & { held: readonly HeldPart[]; isSame: boolean }) | null,
  fates: Fates,
): void {
  const positions = new Map<string, number>(stored?.held.map(({ id, position }) => [id, position]));
  const taken = new Set(positions.values());
  const fresh = parts.filter(({ id }) => fates.fresh.has(id));
  const fits = !stored || (stored.isSame && fresh.every(({ position }) => !taken.has(position)));
  fresh.forEach(({ id, position }, index) =>
    positions.set(id, fits ? position : stored.length + index),
  );
  for (const { id } of parts) {
    const position = positions.get(fates.idOf(id) ?? '');
    if (position !== undefined) fates.places.set(id, { sessionId, position });
  }
}
