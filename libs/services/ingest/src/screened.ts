import type { Metadata, Policy } from '#contracts';
import { Refusal } from '#http';
import { screen, type Screened, screenField } from '#screen';
import type { ReadMessage } from '#transcripts';
import type { Conversation } from './incoming.js';

/** With what the policy redacts taken out, before anything is stored. Throws for what it refuses. */
export async function screenedConversation(
  conversation: Conversation,
  policy: Policy,
): Promise<Conversation> {
  const messages: ReadMessage[] = [];
  for (const message of conversation.messages) {
    const field = `messages[${message.index}].content`;
    const parts = await Promise.all(
      message.parts.map(async (part) => ({
        ...part,
        text: await screenedText(field, part.text, policy),
      })),
    );
    messages.push({ ...message, parts });
  }
  return {
    ...conversation,
    messages,
    holdsHumans: policy.quarantineHumanInstructions,
    metadata: await screenedMetadata(conversation.metadata, policy),
  };
}

export async function screenedStatement<Request extends { content?: string; metadata?: Metadata }>(
  request: Request,
  policy: Policy,
  prefix = '',
): Promise<Request> {
  const { content, metadata } = request;
  return {
    ...request,
    content: content && (await screenedText(`${prefix}content`, content, policy)),
    metadata: metadata && (await screenedMetadata(metadata, policy, prefix)),
  };
}

async function screenedMetadata(
  metadata: Metadata,
  policy: Policy,
  prefix = '',
): Promise<Metadata> {
  const entries = Object.entries(metadata).map(
    async ([key, value]) =>
      [
        key,
        typeof value === 'string'
          ? unlessRefused(`${prefix}metadata`, await screenField(key, value, policy))
          : value,
      ] as const,
  );
  return Object.fromEntries(await Promise.all(entries));
}

async function screenedText(field: string, text: string, policy: Policy): Promise<string> {
  return unlessRefused(field, await screen(text, policy));
}

function unlessRefused(field: string, { text, refused }: Screened): string {
  if (refused.length === 0) return text;
  throw Refusal.ofFields(422, {
    field,
    message: `holds what this namespace's policy refuses (${refused.join(', ')}). Leave that out`,
  });
}
