import onnx, { type Tensor } from 'onnxruntime-node';
import type { Encoding } from './tokenizer.js';

export interface Output {
  readonly values: Float32Array;
  /** The length of each row of `values`. */
  readonly width: number;
}

/**
 * Runs a model for the output called `wanted`, or else for its first. One input a run: batching
 * saves no time, and shifts a quantised model's output with its batch.
 */
export async function openSession(
  weights: string,
  wanted: string,
): Promise<(encoding: Encoding) => Promise<Output>> {
  const session = await onnx.InferenceSession.create(weights, {
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    logSeverityLevel: 3,
  });
  return async (encoding) => {
    const outputs = await session.run(
      Object.fromEntries(session.inputNames.map((name) => [name, feed(name, encoding)])),
    );
    const output = outputs[wanted] ?? outputs[session.outputNames[0] ?? ''];
    if (!(output?.data instanceof Float32Array)) throw new Error('its output is not 32-bit floats');
    return { values: output.data, width: output.dims.at(-1) ?? 0 };
  };
}

function feed(name: string, { ids, types }: Encoding): Tensor {
  const valueAt = (id: number, i: number): number => {
    if (name === 'input_ids') return id;
    if (name === 'token_type_ids') return types?.[i] ?? 0;
    return name === 'attention_mask' ? 1 : 0;
  };
  const column = BigInt64Array.from(ids, (id, i) => BigInt(valueAt(id, i)));
  return new onnx.Tensor(column, [1, ids.length]);
}
