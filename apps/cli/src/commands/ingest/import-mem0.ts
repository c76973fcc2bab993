import { Ingestion } from '#contracts';
import { batchesWithin, groupBy } from '#domain';
import { type Mem0Memory, readMem0File, TranscriptError } from '#transcripts';
import { inHalves, sumOf } from '#wire';
import { CommandError, profileRoute } from '../../client/client.js';
import { type Target, withClient } from '../../client/connect.js';
import { type Input, inputAt } from '../../client/sources.js';
import { describeIngestion } from '../../print/describe.js';
import { counted, harmless, print } from '../../print/text.js';
import { untilEnded } from './follow.js';
import { tell } from './read-requests.js';
import { RESUME } from './send-requests.js';

const GATHERED: number = 5000;
const A_REQUEST: number = 500;

export interface Mem0Options extends Target {
  readonly byKind?: boolean;
}

/** Each owner's memories go to a profile of its name, unless `chosen` names one for all. */
export async function importMem0(
  path: string,
  options: Mem0Options,
  chosen?: string,
): Promise<void> {
  const input = await inputAt(path);
  const { users, skipped } = await check(input, options.byKind === true || chosen !== undefined);
  const profileOf = ({ owner }: Mem0Memory): string =>
    chosen ?? (owner ? (options.byKind ? `${owner.kind}:` : '') + owner.name : 'default');
  // In a profile that several share, one user's facts must not supersede another's.
  const itemOf = ({ owner, memory }: Mem0Memory): object =>
    chosen !== undefined && users > 1 && owner?.kind === 'user'
      ? {
          ...memory,
          speaker: memory.speaker ?? owner.name,
          metadata: { user_id: owner.name, ...memory.metadata },
        }
      : memory;

  await withClient(options, { needsEmbedder: true }, async (client) => {
    const begun: { profile: string; route: string; ingestion: Ingestion }[] = [];
    const send = async (profile: string, own: readonly Mem0Memory[]): Promise<void> => {
      const route = profileRoute({ namespace: options.namespace, profile });
      try {
        const ingestion = await client.post(`${route}/adopt`, Ingestion, {
          items: own.map(itemOf),
        });
        begun.push({ profile, route: `${route}/ingestions/${ingestion.id}`, ingestion });
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        const place = `${path}, profile ${profile}, from ${own[0]?.place ?? 'its start'} on`;
        throw new CommandError(
          harmless(`${place}: ${error.message}${begun.length > 0 ? `\n${RESUME}` : ''}`),
        );
      }
    };
    for await (const gathered of gatherings(input))
      for (const [profile, own] of groupBy(gathered, profileOf))
        for (const batch of batchesWithin(own, A_REQUEST, () => 1))
          await inHalves(batch, (part) => send(profile, part));

    const ended: Ingestion[] = [];
    for (const { route, ingestion } of begun)
      ended.push(await untilEnded(client, ingestion, { route }));
    const sum = sumOf(ended);
    const profiles = [...new Set(begun.map(({ profile }) => profile))];
    const total = { profiles, ...sum, messages: { ...sum.messages, skipped } };
    const names = `${profiles.slice(0, 10).join(', ')}${profiles.length > 10 ? ' and more' : ''}`;
    print(
      total,
      options,
      () =>
        `Into ${counted(profiles.length, 'profile')}: ${harmless(names)}.\n${describeIngestion(total)}`,
    );
    if (sum.status !== 'done') throw new CommandError('To try again: annals retry --all');
  });
}

function isBlank({ memory }: Mem0Memory): boolean {
  return !/[^\s\0]/.test(memory.content);
}

async function* gatherings(input: Input): AsyncGenerator<Mem0Memory[]> {
  const held: Mem0Memory[] = [];
  for await (const each of readMem0File(input))
    if (!isBlank(each) && held.push(each) >= GATHERED) yield held.splice(0);
  yield held;
}

/** Reads the whole file before any of it is sent. */
async function check(
  input: Input,
  mayShareNames: boolean,
): Promise<{ users: number; skipped: number }> {
  const kinds = new Map<string, string>();
  const notes = new Set<string>();
  let [count, skipped] = [0, 0];
  try {
    for await (const each of readMem0File(input, { note: (note) => notes.add(note) })) {
      count++;
      if (isBlank(each)) skipped++;
      if (!each.owner) continue;
      const { kind, name } = each.owner;
      if ((kinds.get(name) ?? kind) !== kind && !mayShareNames)
        throw new TranscriptError(
          each.place,
          `has the ${kind}_id of an owner of another kind. Give --by-kind to keep them apart.`,
        );
      if (kinds.get(name) !== 'user') kinds.set(name, kind);
    }
    if (count === 0)
      throw new TranscriptError('file', 'holds no memories. Check the filters of get_all.');
  } catch (error) {
    if (!(error instanceof TranscriptError)) throw error;
    throw new CommandError(harmless(`${input.path}: ${error.message}`));
  }
  for (const note of notes) tell(input, note);
  return { users: [...kinds.values()].filter((kind) => kind === 'user').length, skipped };
}
