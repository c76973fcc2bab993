import { ELEMENT, type Graph, type Value } from './graph.js';
import { quantiseRows, transpose } from './quantise.js';
import type { FloatTensor } from './safetensors.js';

/** Without VNNI, x86 adds pairs of products in 16 bits, which weights of eight bits overflow. */
const MATRIX_PEAK: number = 63;
const TABLE_PEAK: number = 127;

/** PyTorch's layers, as nodes of a graph. Each is named as its weights are in the checkpoint. */
export class Layers {
  readonly #graph: Graph;
  readonly #tensor: (name: string) => FloatTensor;

  constructor(graph: Graph, tensor: (name: string) => FloatTensor) {
    this.#graph = graph;
    this.#tensor = tensor;
  }

  weights(name: string): Value {
    const { values, shape } = this.#tensor(name);
    return this.#graph.constant(values, shape);
  }

  /** For a table so large that it is worth keeping as int8. */
  embedding(name: string, ids: Value): Value {
    const graph = this.#graph;
    const { values: table, shape } = this.#tensor(`${name}.weight`);
    const [rows = 0] = shape;
    const { values, scales } = quantiseRows(table, rows, TABLE_PEAK);
    const picked = graph.apply('Gather', [graph.constant(values, shape), ids]);
    return graph.apply('Mul', [
      graph.apply('Cast', [picked], { to: ELEMENT.float }),
      graph.apply('Gather', [graph.constant(scales, [rows, 1]), ids]),
    ]);
  }

  /** Int8 weights with a scale for each output. The input is quantised as it comes. */
  linear(name: string, input: Value): Value {
    const graph = this.#graph;
    const { values: matrix, shape } = this.#tensor(`${name}.weight`);
    const [outputs = 0, inputs = 0] = shape;
    const { values, scales } = quantiseRows(matrix, outputs, MATRIX_PEAK);
    const noZeroPoint = '';
    return graph.apply('com.microsoft:DynamicQuantizeMatMul', [
      input,
      graph.constant(transpose(values, outputs), [inputs, outputs]),
      graph.constant(scales),
      noZeroPoint,
      this.weights(`${name}.bias`),
    ]);
  }

  /** For a single row, where rounding would save nothing. */
  exactLinear(name: string, input: Value): Value {
    return this.#graph.apply('Gemm', [input, ...this.#weightAndBias(name)], { transB: 1 });
  }

  norm(name: string, input: Value, epsilon: number): Value {
    return this.#graph.apply('LayerNormalization', [input, ...this.#weightAndBias(name)], {
      epsilon: { float: epsilon },
    });
  }

  #weightAndBias(name: string): Value[] {
    return [this.weights(`${name}.weight`), this.weights(`${name}.bias`)];
  }
}
