import { randomUUID } from 'node:crypto';
import type { ExportedMessage } from '#contracts';
import type { Identifiable } from '#domain';
import type { Key } from '#log';
import { withIdentity } from '../../incoming.js';
import type { Archive, Part } from '../read/archive.js';

/** A message with all its parts, known as it would be if it were sent to the receiving profile. */
export interface Whole extends Identifiable {
  readonly parts: readonly [Part, ...Part[]];
}

type Voice = Part & ExportedMessage;

export async function wholeMessagesOf(
  archive: Archive,
  parts: readonly Part[],
  sessionName: string,
  key: Key,
): Promise<Whole[]> {
  const wholes: Whole[] = [];
  const keys = new Set<string>();
  for await (const voices of voicesOf(archive, parts)) {
    const [first, ...rest] = voices;
    const { callerId: id, role, speaker, knownByTime, said, revises, isStatement } = first;
    const own: Whole['parts'] = [partOf(first), ...rest.map(partOf)];
    if (isStatement && id === null) {
      wholes.push({ parts: own, key: null, fingerprint: randomUUID(), inSequence: false });
      continue;
    }
    const message = { index: 0, id, role, speaker, said: knownByTime ? said : null, parts: voices };
    const { fingerprint, inSequence, key: usual } = withIdentity(message, sessionName, key);
    // It has the id of an earlier message and does not revise it, so that id was an event's, lent to it.
    const isLent = id !== null && usual !== null && keys.has(usual) && !revises;
    if (usual !== null) keys.add(usual);
    wholes.push({
      parts: own,
      key: isLent ? key.hash('lent id', usual, fingerprint) : usual,
      fingerprint,
      inSequence: inSequence && !isStatement,
    });
  }
  return wholes;
}

async function* voicesOf(
  archive: Archive,
  parts: readonly Part[],
): AsyncGenerator<[Voice, ...Voice[]]> {
  let open: [Voice, ...Voice[]] | undefined;
  for (const part of parts) {
    const voice = { ...part, ...(await archive.message(part.id)) };
    if (open && voice.continues && !voice.isStatement) {
      open.push(voice);
      continue;
    }
    if (open) yield open;
    open = [voice];
  }
  if (open) yield open;
}

/** Without its text, which is not to stay in memory. */
function partOf({ text, metadata, ...part }: Voice): Part {
  return part;
}
