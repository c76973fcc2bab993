import type { ModelFiles } from '../local/model-files.js';
import { openSession } from '../local/session.js';
import { loadTokenizer } from '../local/tokenizer.js';
import type { Infer } from '../local/worker-protocol.js';
import { unitVector } from './unit-vector.js';

export async function loadEncoder(files: ModelFiles): Promise<Infer> {
  const tokenizer = await loadTokenizer(files);
  const run = await openSession(files.weights, 'sentence_embedding');
  return async ([text]) => {
    const { values, width } = await run(tokenizer.single(text));
    return unitVector(sumRows(values, width));
  };
}

/** Mean pooling, less the division that scaling to unit length makes needless. */
function sumRows(rows: Float32Array, width: number): Float32Array {
  const sum = new Float32Array(width);
  for (let start = 0; start < rows.length; start += width) {
    for (let i = 0; i < width; i++) sum[i] = (sum[i] ?? 0) + (rows[start + i] ?? 0);
  }
  return sum;
}
