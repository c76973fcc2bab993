import { MessageContent, type MessageId } from '#contracts';
import { tellingWordsOf, withoutLinesHolding } from '#domain';
import type { ProfileView } from '../profile-view.js';
import { idsWhere, messagesOf } from './select.js';

/**
 * A scratchpad cites nothing, and may hold whatever was said or recalled. So each line of one goes
 * if it has a word that only the erased messages had. Call it while those can still be read.
 */
export async function scrubScratchpads(
  view: ProfileView,
  going: readonly MessageId[],
): Promise<void> {
  const staying = 'id not in (select unnest($1::uuid[]))';
  const pads = await idsWhere(view, `origin = 'scratchpad' and ${staying}`, [going]);
  if (pads.length === 0) return;

  const erased = new Set<string>();
  for await (const { origin, text, speaker } of messagesOf(view, going))
    if (origin !== 'scratchpad')
      for (const word of tellingWordsOf([text, speaker ?? ''])) erased.add(word);
  const others = await idsWhere(view, `origin <> 'scratchpad' and ${staying}`, [going]);
  for await (const { text, speaker } of messagesOf(view, others)) {
    if (erased.size === 0) return;
    for (const word of tellingWordsOf([text, speaker ?? ''])) erased.delete(word);
  }

  for await (const pad of messagesOf(view, pads)) {
    const text = withoutLinesHolding(pad.text, erased);
    if (text !== pad.text) await view.vault.rewrite(pad.id, MessageContent.parse({ ...pad, text }));
  }
}
