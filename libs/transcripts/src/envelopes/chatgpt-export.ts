import { readId } from '../identifiers.js';
import { isObject, type JsonObject, numberOr, objectOr, stringOr } from '../json-value.js';
import { readTimestamp } from '../timestamp.js';
import { TranscriptError } from '../transcript.js';
import { type Envelope, type Item, within } from './envelope.js';

type Nodes = ReadonlyMap<string, JsonObject>;

/** With no current node, the branch that was written last is the one that the user kept. */
function newestLeaf(nodes: Nodes): string | undefined {
  const parents = new Set([...nodes.values()].map(({ parent }) => parent));
  const timeOf = (id: unknown): number =>
    numberOr(objectOr(nodes.get(stringOr(id) ?? '')?.message).create_time);
  return [...nodes]
    .filter(([id]) => !parents.has(id))
    .map(([id, { parent }]) => ({ id, time: timeOf(id) || timeOf(parent) }))
    .sort((a, b) => a.time - b.time)
    .at(-1)?.id;
}

/** The branch that the user sees. The others hold what was edited away or generated again. */
export function openChatgptExport(conversation: JsonObject, place: string): Envelope {
  const nodes: Nodes = new Map(
    Object.entries(objectOr(conversation.mapping)).map(([id, node]) => [id, objectOr(node)]),
  );
  const current = stringOr(conversation.current_node);
  const path = new Set<string>();
  let id = current !== null && nodes.has(current) ? current : newestLeaf(nodes);
  if (id === undefined && nodes.size > 0)
    throw new TranscriptError(within(place, 'mapping'), 'has no last message: its parents loop.');
  for (; id !== undefined && !path.has(id); id = stringOr(nodes.get(id)?.parent) ?? undefined)
    path.add(id);

  let time = conversation.create_time;
  const items = [...path].reverse().flatMap((key): Item[] => {
    const message = nodes.get(key)?.message;
    if (!isObject(message)) return [];
    time = message.create_time ?? time;
    const field = within(place, `mapping.${/^[\w-]{1,64}$/.test(key) ? key : '*'}.message`);
    return [{ value: { id: key, ...message, create_time: time }, field }];
  });
  const isWithheld = conversation.is_do_not_remember === true;
  return {
    items: isWithheld ? [] : items,
    withheld: isWithheld ? items.length : 0,
    sessionId: readId(conversation.conversation_id ?? conversation.id, within(place, 'id')),
    said: readTimestamp(conversation.create_time, within(place, 'create_time')),
  };
}
