const SPECIALS = ['[UNK]', '[CLS]', '[SEP]'];
const VOCABULARY = [...SPECIALS, ...'a b c d e f g h'.split(' ')];
const WIDTH = 16;
const LAYERS = 2;

export function safetensors(tensors: [name: string, dtype: string, shape: number[], Buffer][]) {
  let end = 0;
  const entries = tensors.map(([name, dtype, shape, { length }]) => [
    name,
    { dtype, shape, data_offsets: [end, (end += length)] },
  ]);
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const length = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
  return Buffer.concat([length, header, ...tensors.map((tensor) => tensor[3])]);
}

function weights(labels: number) {
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 0x7fffffff) / 0x7fffffff - 0.5;
  const tensors: Parameters<typeof safetensors>[0] = [];
  const add = (name: string, shape: number[], around = 0) => {
    const values = Float32Array.from(
      { length: shape.reduce((a, b) => a * b) },
      () => around + random(),
    );
    tensors.push([name, 'F32', shape, Buffer.from(values.buffer)]);
  };
  const linear = (name: string, outputs = WIDTH, inputs = WIDTH) => {
    add(`${name}.weight`, [outputs, inputs]);
    add(`${name}.bias`, [outputs]);
  };
  const norm = (name: string) => {
    add(`${name}.LayerNorm.weight`, [WIDTH], 1);
    add(`${name}.LayerNorm.bias`, [WIDTH]);
  };
  const tables = { word: VOCABULARY.length, position: 256, token_type: 2 };
  for (const [kind, rows] of Object.entries(tables))
    add(`bert.embeddings.${kind}_embeddings.weight`, [rows, WIDTH]);
  norm('bert.embeddings');
  for (let i = 0; i < LAYERS; i++) {
    const layer = `bert.encoder.layer.${i}`;
    for (const part of ['self.query', 'self.key', 'self.value', 'output.dense'])
      linear(`${layer}.attention.${part}`);
    norm(`${layer}.attention.output`);
    linear(`${layer}.intermediate.dense`, 2 * WIDTH);
    linear(`${layer}.output.dense`, WIDTH, 2 * WIDTH);
    norm(`${layer}.output`);
  }
  linear('bert.pooler.dense');
  linear('classifier', labels);
  return safetensors(tensors);
}

/** The files of a classifier with seeded weights, whose words are the letters from a to h. */
export function tinyBert({ labels = 1, config = {} } = {}): Record<string, string | Buffer> {
  return {
    'model.safetensors': weights(labels),
    'config.json': JSON.stringify({
      model_type: 'bert',
      architectures: ['BertForSequenceClassification'],
      hidden_act: 'gelu',
      hidden_size: WIDTH,
      num_attention_heads: 2,
      num_hidden_layers: LAYERS,
      layer_norm_eps: 1e-12,
      ...config,
    }),
    'tokenizer_config.json': '{}',
    'tokenizer.json': JSON.stringify({
      added_tokens: SPECIALS.map((content, id) => ({ id, content, special: true })),
      normalizer: null,
      pre_tokenizer: { type: 'BertPreTokenizer' },
      post_processor: { type: 'BertProcessing', sep: ['[SEP]', 2], cls: ['[CLS]', 1] },
      decoder: null,
      model: {
        type: 'WordPiece',
        unk_token: '[UNK]',
        continuing_subword_prefix: '##',
        vocab: Object.fromEntries(VOCABULARY.map((token, id) => [token, id])),
      },
    }),
  };
}
