import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { parseReply } from './parse-reply.js';

const Facts = z.object({ facts: z.array(z.string()) });
const ROWS = '{"facts":["Rows on Sundays"]}';

describe('parseReply', () => {
  it.each([
    ['bare', ROWS],
    ['after reasoning that holds a draft', `<think>maybe {"facts":[]}</think>Sure: ${ROWS}`],
    ['after reasoning that holds half a draft', `<think>maybe {"facts":["</think>${ROWS}`],
    ['after reasoning with no opening tag', `maybe {"facts":[]}</think>${ROWS}`],
    ['in a fence', `<think>hm</think>\n\`\`\`json\n${ROWS}\n\`\`\``],
    ['among prose with stray braces and quotes', `Here's { a 5" list: ${ROWS} Done }`],
    ['before an unrelated object', `${ROWS} {"note":"done"}`],
  ])('finds the object %s', (_, content) => {
    expect(parseReply(content, Facts)).toEqual({ facts: ['Rows on Sundays'] });
  });

  it('leaves fences, tags, braces and quotes inside strings alone', () => {
    const piece = fc.constantFrom('```', '<think>', '</think>', '{"', '}', '\\', '"', ' a');
    const facts = fc.array(fc.array(piece).map((pieces) => pieces.join('')));
    const lead = fc.constantFrom('', 'Sure: ', '<think>so</think>', '```json\n');
    fc.assert(
      fc.property(facts, lead, (facts, lead) => {
        expect(parseReply(lead + JSON.stringify({ facts }), Facts)).toEqual({ facts });
      }),
      { seed: 1 },
    );
  });

  it.each([
    ['prose', 'I found nothing.'],
    ['nothing', ''],
    ['a missing key', '{}'],
    ['the schema itself', JSON.stringify(z.toJSONSchema(Facts))],
    ['half an object', '{"facts":["Rows on Sundays","Owns a'],
    ['a draft and then half an object', '{"facts":[]} no, {"facts":["Owns a'],
    ['a draft in reasoning that never ends', '<think>maybe {"facts":[]}'],
    ['a draft in reasoning and no answer', 'maybe {"facts":[]}</think>Sorry.'],
    ['a mebibyte of openings', '{"'.repeat(1 << 19)],
  ])('takes %s for an error, not an empty list', (_, content) => {
    expect(() => parseReply(content, Facts)).toThrow(
      expect.objectContaining({ kind: 'unparseable', permanent: true }),
    );
  });

  it('cleans NUL and lone surrogates out of strings', () => {
    expect(parseReply('{"facts":["a\\u0000b","cut \\ud83d"]}', Facts).facts).toEqual([
      'ab',
      'cut \ufffd',
    ]);
  });
});
