// An OpenAI-compatible embedding server, in a process of its own so that it delays no client.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { scramble } from './random.js';

const WIDTH = 384;
const Request = z.object({ input: z.array(z.string()) });
const used = { calls: 0, texts: 0, characters: 0 };

/** Each word adds its own dense pattern of signs, a longer word more strongly. */
function vectorOf(text: string) {
  const vector = new Array<number>(WIDTH).fill(0);
  for (const word of new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['.'])) {
    const weight = Math.max(1, Math.min(word.length, 7) - 2);
    let seed = 0;
    for (let at = 0; at < word.length; at++) seed = scramble(seed + word.charCodeAt(at));
    for (let at = 0, signs = 0; at < WIDTH; at++, signs >>>= 1) {
      if (at % 32 === 0) signs = scramble(seed + at);
      vector[at]! += ((signs & 1) * 2 - 1) * weight;
    }
  }
  return vector;
}

const server = createServer(async (request, response) => {
  response.setHeader('content-type', 'application/json');
  if (request.method === 'GET') return void response.end(JSON.stringify(used));
  const body = Request.safeParse(await json(request).catch(() => null)).data;
  if (!body) return void response.writeHead(400).end('{}');
  used.calls++;
  used.texts += body.input.length;
  used.characters += body.input.join('').length;
  const data = body.input.map((text, index) => ({ index, embedding: vectorOf(text) }));
  response.end(JSON.stringify({ data }));
});
server.keepAliveTimeout = 600_000;
server.listen(0, '127.0.0.1', () => process.send?.(server.address()));
process.on('disconnect', () => process.exit());
