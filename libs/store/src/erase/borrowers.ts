import { z } from 'zod';
import {
  AssertionContent,
  type MessageId,
  NoteContent,
  ProposalContent,
  VerdictContent,
} from '#contracts';
import { borrows, CONTEXT_TURNS, groupBy, tellingWordsOf } from '#domain';
import { Sealed } from '#log';
import type { ProfileView } from '../profile-view.js';
import type { StoredMessage } from '../tables/message-set.js';
import { sealed } from '../tables/table.js';
import { idsWhere, messagesOf } from './select.js';

const NONE: ReadonlySet<string> = new Set();

type Worded = Pick<StoredMessage, 'id' | 'sessionId' | 'position'> & {
  readonly words: Set<string>;
};

const Candidate = Sealed.extend({ parents: z.array(z.string()), isMemory: z.boolean() });

/** The vault rows that took words from some messages without listing them as their source. */
export async function borrowersFrom(
  view: ProfileView,
  ids: readonly MessageId[],
): Promise<string[]> {
  const going = await wordsOf(view, ids);
  return [...(await notesQuoting(view, union(going))), ...(await candidatesBorrowing(view, going))];
}

/** An error may quote anything that a model was shown. */
async function notesQuoting(view: ProfileView, words: ReadonlySet<string>): Promise<string[]> {
  const notes = await view.sql.rows(
    Sealed,
    `select id, ciphertext from vault where id in (
       select coalesce(data->>'errorId', data->>'anomalyId', data#>>'{failure,errorId}')::uuid from events)`,
  );
  return notes
    .filter((note) => borrows(view.vault.open(NoteContent, note).text, NONE, words))
    .map(({ id }) => id);
}

/** One that became no memory was never shown to be its source's, so it may hold any of the session. */
async function candidatesBorrowing(view: ProfileView, going: readonly Worded[]): Promise<string[]> {
  const sessions = groupBy(going, ({ sessionId }) => sessionId);
  const sessionWords = new Map([...sessions].map(([id, messages]) => [id, union(messages)]));
  const goingAt = new Map(
    going.map((message) => [`${message.sessionId}/${message.position}`, message]),
  );
  const stayingIds = await idsWhere(
    view,
    'session_id = any($1) and id not in (select unnest($2::uuid[]))',
    [[...sessions.keys()], going.map(({ id }) => id)],
  );
  if (stayingIds.length === 0) return [];
  const staying = new Map<string, Worded>(
    (await wordsOf(view, stayingIds)).map((each) => [each.id, each]),
  );
  const verdictOf = await verdictsOf(view);
  const candidates = await view.sql.rows(
    Candidate,
    `select id, ciphertext, derived_from as parents,
       id in (select derived_from[1] from vault join assertions using (id)) as "isMemory"
     from vault where derived_from[1] in (select unnest($1::uuid[])) and id in (
       select jsonb_array_elements_text(data->'candidates')::uuid from events where type = 'candidates.proposed')`,
    [stayingIds],
  );

  return candidates.flatMap((row) => {
    const cited = row.parents.flatMap((id) => staying.get(id) ?? []);
    const own = union(cited);
    const ofSession = (cited[0] && sessionWords.get(cited[0].sessionId)) ?? NONE;
    const justBefore = cited.flatMap(({ sessionId, position }) =>
      Array.from(
        { length: CONTEXT_TURNS },
        (_, back) => goingAt.get(`${sessionId}/${position - 1 - back}`) ?? [],
      ).flat(),
    );
    const { content, subject, citations } = view.vault.open(ProposalContent, row).candidate;
    const verdict = verdictOf(row.id);
    const text = [
      content,
      subject,
      ...citations.map(({ quote }) => quote),
      verdict?.corrected?.content,
    ].join('\n');
    if (borrows(text, own, row.isMemory ? union(justBefore) : ofSession)) return row.id;
    return verdict && borrows(verdict.reason, own, ofSession) ? verdict.id : [];
  });
}

async function verdictsOf(
  view: ProfileView,
): Promise<(candidateId: string) => (VerdictContent & { id: string }) | undefined> {
  const rows = await view.sql.rows(
    Sealed.extend({ candidateId: z.string() }),
    `select id, ciphertext, derived_from[1] as "candidateId" from vault where id in (
       select (jsonb_array_elements(data->'verdicts')->>'reasonId')::uuid from events where type = 'candidates.verified')`,
  );
  const byCandidate = new Map(rows.map((row) => [row.candidateId, row]));
  return (candidateId) => {
    const row = byCandidate.get(candidateId);
    return row && { id: row.id, ...view.vault.open(VerdictContent, row) };
  };
}

/**
 * A model files a statement with its topic's other memories in view, and may copy their words into
 * the filing. Those words go, and the memory stays. Call it while the messages can still be read.
 */
export async function scrubFilings(
  view: ProfileView,
  messageIds: readonly MessageId[],
  going: readonly string[],
): Promise<void> {
  const erased = union(await wordsOf(view, messageIds));
  const rows = await view.sql.rows(
    Sealed,
    `with going as (select unnest($1::uuid[]) as id)
     select id, ${sealed('assertions.id')} from assertions
     where id not in (select id from going) and chain in (select chain from assertions join going using (id))`,
    [going],
  );
  for (const row of rows) {
    const said = view.vault.open(AssertionContent, row);
    const own = tellingWordsOf([
      said.content,
      said.classification.topicKey,
      ...said.sources.map(({ quote }) => quote),
    ]);
    const isOwn = (text: string): boolean => !borrows(text, own, erased);
    const { replaces, entities, keywords, questions } = said.classification;
    if ([replaces ?? '', ...entities, ...keywords, ...questions].every(isOwn)) continue;
    const classification = {
      ...said.classification,
      replaces: isOwn(replaces ?? '') ? replaces : null,
      entities: entities.filter(isOwn),
      keywords: keywords.filter(isOwn),
      questions: questions.filter(isOwn),
    };
    await view.vault.rewrite(row.id, { ...said, classification });
  }
}

async function wordsOf(view: ProfileView, ids: readonly MessageId[]): Promise<Worded[]> {
  const worded: Worded[] = [];
  for await (const { id, sessionId, position, origin, text, speaker } of messagesOf(view, ids))
    // No stage reads a scratchpad, so nothing has borrowed from one.
    if (origin !== 'scratchpad')
      worded.push({ id, sessionId, position, words: tellingWordsOf([text, speaker ?? '']) });
  return worded;
}

function union(messages: readonly Worded[]): Set<string> {
  return new Set(messages.flatMap(({ words }) => [...words]));
}
