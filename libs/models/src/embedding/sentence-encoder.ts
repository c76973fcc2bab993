import { readFile } from 'node:fs/promises';
import { Tokenizer } from '@huggingface/tokenizers';
import onnx, { type InferenceSession, type Tensor } from 'onnxruntime-node';
import { z } from 'zod';
import type { ModelFiles } from './model-files.js';
import { unitVector } from './unit-vector.js';

/** Small sentence models are trained on no more, and attention's cost grows with the square. */
const MAX_TOKENS: number = 256;

const TokenizerFile = z.looseObject({
  added_tokens: z.array(z.looseObject({ content: z.string(), special: z.boolean() })).default([]),
});
const TokenizerConfig = z.looseObject({ model_max_length: z.number().default(MAX_TOKENS) });

export type Encode = (text: string) => Promise<Float32Array>;

/** One text a run: batching saves no time, and shifts a quantised vector with its batch. */
export async function loadEncoder(files: ModelFiles): Promise<Encode> {
  const tokenize = await loadTokenizer(files);
  const session = await onnx.InferenceSession.create(files.weights, {
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    logSeverityLevel: 3,
  });
  return async (text) => {
    const outputs = await session.run(feeds(session, tokenize(text)));
    const output = outputs['sentence_embedding'] ?? outputs[session.outputNames[0] ?? ''];
    if (!(output?.data instanceof Float32Array)) throw new Error('the model gives no vectors');
    return unitVector(sumRows(output.data, output.dims.at(-1) ?? 0));
  };
}

async function loadTokenizer(files: ModelFiles): Promise<(text: string) => number[]> {
  const file = TokenizerFile.parse(JSON.parse(await readFile(files.tokenizer, 'utf8')));
  const config = TokenizerConfig.parse(JSON.parse(await readFile(files.tokenizerConfig, 'utf8')));
  // The package's declarations do not resolve under NodeNext, so the one method used is typed here.
  // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment, @typescript-eslint/no-unsafe-call
  const tokenizer: { encode(text: string): { ids: number[] } } = new Tokenizer(file, config);
  const limit = Math.min(config.model_max_length, MAX_TOKENS);
  const specials = file.added_tokens.filter((token) => token.special).map((token) => token.content);
  return (text) => {
    // A space keeps a typed "[SEP]" from being read as the control token.
    const plain = specials.reduce(
      (rest, token) => rest.replaceAll(token, () => `${token.slice(0, 1)} ${token.slice(1)}`),
      text,
    );
    const { ids } = tokenizer.encode(plain);
    return ids.length > limit ? [...ids.slice(0, limit - 1), ...ids.slice(-1)] : ids;
  };
}

function feeds(session: InferenceSession, ids: readonly number[]): Record<string, Tensor> {
  const column = (name: string): BigInt64Array =>
    name === 'input_ids'
      ? BigInt64Array.from(ids, (id) => BigInt(id))
      : new BigInt64Array(ids.length).fill(name === 'attention_mask' ? 1n : 0n);
  return Object.fromEntries(
    session.inputNames.map((name) => [name, new onnx.Tensor(column(name), [1, ids.length])]),
  );
}

/** Mean pooling, less the division that scaling to unit length makes needless. */
function sumRows(rows: Float32Array, width: number): Float32Array {
  const sum = new Float32Array(width);
  for (let start = 0; start < rows.length; start += width) {
    for (let i = 0; i < width; i++) sum[i] = (sum[i] ?? 0) + (rows[start + i] ?? 0);
  }
  return sum;
}
