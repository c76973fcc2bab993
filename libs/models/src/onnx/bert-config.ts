import { readFile } from 'node:fs/promises';
import { z } from 'zod';

const Size = z.int().positive();

const BertConfig = z.object({
  model_type: z.literal('bert'),
  architectures: z.tuple([z.literal('BertForSequenceClassification')]),
  hidden_act: z.literal('gelu'),
  position_embedding_type: z.literal('absolute').optional(),
  hidden_size: Size,
  num_attention_heads: Size,
  num_hidden_layers: Size,
  layer_norm_eps: z.number().default(1e-12),
});
export type BertConfig = z.infer<typeof BertConfig>;

export async function readBertConfig(path: string): Promise<BertConfig> {
  const { data, error } = BertConfig.safeParse(JSON.parse(await readFile(path, 'utf8')));
  if (data) return data;
  const fields = new Set(error.issues.map((issue) => String(issue.path[0] ?? 'content')));
  throw new Error(
    'it has no ONNX file, and one can be built only for a plain BERT sequence classifier: ' +
      `config.json differs in ${[...fields].join(', ')}`,
  );
}
