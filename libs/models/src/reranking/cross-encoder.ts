import type { ModelFiles } from '../local/model-files.js';
import { openSession } from '../local/session.js';
import { loadTokenizer } from '../local/tokenizer.js';
import type { Infer } from '../local/worker-protocol.js';
import { PROBE_TEXT } from '../model-input.js';

export async function loadCrossEncoder(files: ModelFiles): Promise<Infer> {
  const tokenizer = await loadTokenizer(files);
  const run = await openSession(files.weights, 'logits');
  const infer: Infer = async ([query, passage = '']) =>
    (await run(tokenizer.pair(query, passage))).values;
  const { length } = await infer([PROBE_TEXT, PROBE_TEXT]);
  if (length !== 1) throw new Error(`it is no cross-encoder: it gives ${length} numbers a pair`);
  return infer;
}
