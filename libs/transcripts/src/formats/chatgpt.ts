import type { PartOrigin } from '#contracts';
import { isObject, type JsonObject, listOr, objectOr, stringOr } from '../json-value.js';
import type { RawPart } from '../parts.js';
import { callPart, type Reader, readRole, resultParts, textPart, voiceOf } from './reader.js';

/** The web app marks a citation with characters of a private use area. */
const CITATION = /\ue200[^\ue200\ue201]*\ue201/g;
const OWN_MEMORY: string = 'bio';

function readWords(content: JsonObject, origin: PartOrigin): RawPart[] {
  switch (content.content_type) {
    // Custom instructions and ChatGPT's own memory, repeated in every conversation.
    case 'user_editable_context':
    case 'model_editable_context':
    case 'reasoning_recap':
      return [null];
    case 'thoughts':
      return listOr(content.thoughts).map((each) => textPart(objectOr(each).content, 'reasoning'));
  }
  if (!('parts' in content)) {
    const isQuoted = /^(?:tether_|sonic_|execution_output)/.test(
      stringOr(content.content_type) ?? '',
    );
    return [textPart(content.text ?? content.result, isQuoted ? 'tool' : origin)];
  }
  return listOr(content.parts).map((part) => {
    const text = isObject(part) && part.content_type === 'audio_transcription' ? part.text : part;
    return textPart(typeof text === 'string' ? text.replace(CITATION, '') : null, origin);
  });
}

export const chatgpt: Reader = {
  marks: (message) =>
    !('role' in message) && isObject(message.author) && 'content_type' in objectOr(message.content),

  read(message, field) {
    const author = objectOr(message.author);
    const recipient = stringOr(message.recipient) ?? 'all';
    const isHidden = objectOr(message.metadata).is_visually_hidden_from_conversation === true;
    if (isHidden || recipient === OWN_MEMORY || author.name === OWN_MEMORY) return null;
    if (typeof author.role === 'string' && !voiceOf(author.role)) return null;
    const { role, origin } = readRole(author.role, `${field}.author`);
    const words = readWords(objectOr(message.content), origin);
    const turn = { role, time: ['create_time', message.create_time] } as const;
    if (origin === 'assistant' && recipient !== 'all') {
      const input = words.map((part) => part?.text ?? '').join('');
      return { ...turn, parts: [callPart(null, recipient, input)] };
    }
    if (origin !== 'tool') return { ...turn, parts: words };
    const parts = resultParts(words, {
      id: null,
      name: author.name,
      isError: objectOr(message.content).content_type === 'system_error',
      holder: message,
      fieldsFor: (text) => ({ content: { content_type: 'text', parts: [text] } }),
    });
    return { ...turn, parts };
  },

  write: (role, text) => ({ author: { role }, content: { content_type: 'text', parts: [text] } }),
};
