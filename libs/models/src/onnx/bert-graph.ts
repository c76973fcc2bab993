import type { BertConfig } from './bert-config.js';
import { ELEMENT, Graph, type Value } from './graph.js';
import { Layers } from './layers.js';
import type { FloatTensor } from './safetensors.js';

interface Bert {
  readonly config: BertConfig;
  readonly graph: Graph;
  readonly layers: Layers;
}

/** A BERT sequence classifier for one sequence at a time, which needs no padding and so no mask. */
export function bertClassifier(config: BertConfig, tensor: (name: string) => FloatTensor): Graph {
  const graph = new Graph();
  const layers = new Layers(graph, tensor);
  const bert = { config, graph, layers };

  let tokens = embed(bert);
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    // The classifier reads only [CLS], so the last layer computes nothing else.
    const isLast = layer === config.num_hidden_layers - 1;
    const wanted = isLast ? leading(graph, tokens, graph.integers(1), 1) : tokens;
    tokens = encode(bert, `bert.encoder.layer.${layer}`, wanted, tokens);
  }
  const first = graph.apply('Flatten', [tokens]);
  const pooled = graph.apply('Tanh', [layers.exactLinear('bert.pooler.dense', first)]);
  graph.output('logits', layers.exactLinear('classifier', pooled), ELEMENT.float, [1, 'labels']);
  return graph;
}

function embed({ config, graph, layers }: Bert): Value {
  const ids = graph.input('input_ids', ELEMENT.int64, [1, 'length']);
  const types = graph.input('token_type_ids', ELEMENT.int64, [1, 'length']);
  const table = (kind: string): Value =>
    layers.weights(`bert.embeddings.${kind}_embeddings.weight`);
  const sum = [
    layers.embedding('bert.embeddings.word_embeddings', ids),
    graph.apply('Gather', [table('token_type'), types]),
    leading(graph, table('position'), graph.apply('Shape', [ids], { start: 1 }), 0),
  ].reduce((total, part) => graph.apply('Add', [total, part]));
  return layers.norm('bert.embeddings.LayerNorm', sum, config.layer_norm_eps);
}

/** One layer's output for the `wanted` tokens, which attend to `all`. */
function encode(bert: Bert, layer: string, wanted: Value, all: Value): Value {
  const { config, graph, layers } = bert;
  const addAndNorm = (name: string, input: Value, residual: Value): Value => {
    const sum = graph.apply('Add', [layers.linear(`${name}.dense`, input), residual]);
    return layers.norm(`${name}.LayerNorm`, sum, config.layer_norm_eps);
  };
  const context = attend(bert, `${layer}.attention.self`, wanted, all);
  const attended = addAndNorm(`${layer}.attention.output`, context, wanted);
  const widened = layers.linear(`${layer}.intermediate.dense`, attended);
  return addAndNorm(`${layer}.output`, graph.apply('com.microsoft:Gelu', [widened]), attended);
}

function attend({ config, graph, layers }: Bert, name: string, wanted: Value, all: Value): Value {
  const { hidden_size: width, num_attention_heads: heads } = config;
  // In a shape, 0 keeps the input's size. Before `perm`, the axes are batch, token, head, feature.
  const byHead = (part: string, input: Value, perm: number[]): Value => {
    const projected = layers.linear(`${name}.${part}`, input);
    const split = graph.apply('Reshape', [projected, graph.integers(0, 0, heads, width / heads)]);
    return graph.apply('Transpose', [split], { perm });
  };
  const scores = graph.apply('MatMul', [
    byHead('query', wanted, [0, 2, 1, 3]),
    byHead('key', all, [0, 2, 3, 1]),
  ]);
  const scale = graph.constant(Float32Array.of((width / heads) ** -0.5), []);
  const shares = graph.apply('Softmax', [graph.apply('Mul', [scores, scale])], { axis: -1 });
  const mixed = graph.apply('MatMul', [shares, byHead('value', all, [0, 2, 1, 3])]);
  const byToken = graph.apply('Transpose', [mixed], { perm: [0, 2, 1, 3] });
  return graph.apply('Reshape', [byToken, graph.integers(0, 0, width)]);
}

function leading(graph: Graph, input: Value, count: Value, axis: number): Value {
  return graph.apply('Slice', [input, graph.integers(0), count, graph.integers(axis)]);
}
