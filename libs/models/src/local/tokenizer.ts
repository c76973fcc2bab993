import { readFile } from 'node:fs/promises';
import { Tokenizer } from '@huggingface/tokenizers';
import { z } from 'zod';
import type { ModelFiles } from './model-files.js';

/** Small models are trained on little more, and attention's cost grows with the square. */
const MAX_TOKENS: number = 256;
/** What the first of a pair keeps of the room, when both are too long. */
const FIRST_SHARE: number = 1 / 4;

const TokenizerFile = z.looseObject({
  added_tokens: z.array(z.looseObject({ content: z.string(), special: z.boolean() })).default([]),
});
const TokenizerConfig = z.looseObject({ model_max_length: z.number().default(MAX_TOKENS) });

export interface Encoding {
  readonly ids: readonly number[];
  /** Which text of a pair each token belongs to. */
  readonly types?: readonly number[] | undefined;
}

export interface BoundedTokenizer {
  single(text: string): Encoding;
  pair(first: string, second: string): Encoding;
}

/** The package's declarations do not resolve under NodeNext, so what is used is typed here. */
interface Library {
  encode(text: string): { ids: number[] };
  tokenize(text: string): string[];
  token_to_id(token: string): number | undefined;
  readonly model: { readonly unk_token_id?: number };
  readonly post_processor:
    | ((
        first: string[],
        second: string[],
        withSpecials: true,
      ) => { tokens: string[]; token_type_ids?: number[] })
    | null;
}

export async function loadTokenizer(
  files: Pick<ModelFiles, 'tokenizer' | 'tokenizerConfig'>,
): Promise<BoundedTokenizer> {
  const file = TokenizerFile.parse(JSON.parse(await readFile(files.tokenizer, 'utf8')));
  const config = TokenizerConfig.parse(JSON.parse(await readFile(files.tokenizerConfig, 'utf8')));
  // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment, @typescript-eslint/no-unsafe-call
  const library: Library = new Tokenizer(file, config);
  const limit = Math.min(config.model_max_length, MAX_TOKENS);
  const specials = file.added_tokens.filter((token) => token.special).map((token) => token.content);
  // A space keeps a typed "[SEP]" from being read as the control token.
  const plain = (text: string): string =>
    specials.reduce(
      (rest, token) => rest.replaceAll(token, () => `${token.slice(0, 1)} ${token.slice(1)}`),
      text,
    );
  return {
    single(text) {
      const { ids } = library.encode(plain(text));
      return { ids: ids.length > limit ? [...ids.slice(0, limit - 1), ...ids.slice(-1)] : ids };
    },
    pair: (first, second) =>
      joined(library, library.tokenize(plain(first)), library.tokenize(plain(second)), limit),
  };
}

function joined(library: Library, first: string[], second: string[], limit: number): Encoding {
  const { post_processor: frame, model } = library;
  if (!frame) throw new Error('its tokenizer cannot join two texts');
  const room = limit - (frame(['a'], ['b'], true).tokens.length - 2);
  const head = first.slice(0, Math.max(Math.floor(room * FIRST_SHARE), room - second.length));
  const { tokens, token_type_ids: types } = frame(head, second.slice(0, room - head.length), true);
  const ids = tokens.map((token) => library.token_to_id(token) ?? model.unk_token_id ?? 0);
  return { ids, types };
}
