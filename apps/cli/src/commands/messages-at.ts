import { text } from 'node:stream/consumers';
import { isList, isObject, jsonDocuments, TranscriptError } from '#transcripts';
import { CommandError } from '../client/client.js';
import { inputAt } from '../client/sources.js';

/** The messages in a file of JSON or JSON Lines, as they are written. */
export async function messagesAt(path: string): Promise<unknown[]> {
  try {
    return jsonDocuments(await text((await inputAt(path)).open())).flatMap(({ value }) => {
      const held = isObject(value) ? value.messages : value;
      return isList(held) ? held : [value];
    });
  } catch (error) {
    throw error instanceof TranscriptError ? new CommandError(`${path}: ${error.message}`) : error;
  }
}
