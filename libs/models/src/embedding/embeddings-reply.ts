import { z } from 'zod';
import { ModelError } from '../model-error.js';
import { unitVector } from './unit-vector.js';

const Reply = z.object({
  data: z.array(
    z.object({
      index: z.number().int().nullish(),
      // JSON has no NaN, so a server that computed one sends null.
      embedding: z.union([z.array(z.number().nullable()), z.base64()]),
    }),
  ),
});

/** The reply's unit vectors in the order of the input, or an `unparseable` error. */
export function readEmbeddings(body: unknown, count: number): Float32Array[] {
  const { data } = Reply.safeParse(body).data ?? {};
  if (!data) throw new ModelError('unparseable', 'The embedding server sent no list of vectors');
  if (data.length !== count) {
    throw new ModelError('unparseable', `Got ${data.length} vectors for ${count} texts`);
  }
  const byIndex = new Map(data.map((item, place) => [item.index ?? place, item.embedding]));
  return data.map((_, index) => {
    const embedding = byIndex.get(index);
    if (embedding === undefined) throw new ModelError('unparseable', `Vector ${index} is missing`);
    return unitVector(
      typeof embedding === 'string' ? decode(embedding) : embedding.map((value) => value ?? NaN),
    );
  });
}

function decode(base64: string): number[] {
  const bytes = Buffer.from(base64, 'base64');
  return Array.from({ length: bytes.length >> 2 }, (_, i) => bytes.readFloatLE(i * 4));
}
