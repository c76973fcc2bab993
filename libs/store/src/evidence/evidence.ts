import type { CitedMessage, Evidence, EvidenceQuery, Excerpt, Page } from '#contracts';
import { formatMoment, groupBy, type MemorySpan } from '#domain';
import type { ProfileView } from '../profile-view.js';
import { describeMessage } from '../tables/messages.js';
import { toPage } from '../tables/table.js';
import { rulingOn } from './rulings.js';

/** Each time that a memory was said, the most recently recorded first. */
export async function evidenceOf(
  view: ProfileView,
  { assertions, absorbed = [] }: MemorySpan,
  query: EvidenceQuery,
): Promise<Page<Evidence>> {
  const earlier = [...assertions, ...absorbed]
    .filter(({ sequence }) => sequence < Number(query.cursor ?? Infinity))
    .sort((a, b) => b.sequence - a.sequence);
  const page = toPage(
    earlier,
    query,
    ({ sequence }) => sequence,
    (assertion) => assertion,
  );
  const items: Evidence[] = [];
  for (const assertion of page.items) {
    const { content, origin, said, sources } = assertion.said;
    items.push({
      id: assertion.id,
      content,
      origin,
      saidAt: formatMoment(said),
      verdict: await rulingOn(view, assertion),
      excerpts: await excerptsOf(view, sources, query.around),
    });
  }
  return { items, nextCursor: page.nextCursor };
}

async function excerptsOf(
  view: ProfileView,
  sources: readonly CitedMessage[],
  reach: number,
): Promise<Excerpt[]> {
  const excerpts: Excerpt[] = [];
  for (const [sessionId, cited] of groupBy(sources, (source) => source.sessionId)) {
    const near = cited.flatMap(({ position }) =>
      Array.from({ length: 2 * reach + 1 }, (_, step) => position - reach + step),
    );
    const messages = await view.messages.at(sessionId, near);
    excerpts.push({
      sessionId: cited[0].sessionName,
      messages: messages.map((message) => ({
        ...describeMessage(message),
        quotes: cited.filter(({ messageId }) => messageId === message.id).map(({ quote }) => quote),
      })),
    });
  }
  return excerpts;
}
