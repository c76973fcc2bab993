import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Requests } from './requests.js';

function message(kind: string, body: string) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(4 + body.length);
  return Buffer.concat([Buffer.from(kind), length, Buffer.from(body)]);
}

it('gives whole requests, wherever the socket cuts them', () => {
  const statement = [message('P', 'QSH'), message('B', 'S'.repeat(300)), message('E', '')];
  const requests = [
    message('', 'start'),
    message('Q', 'begin'),
    Buffer.concat([...statement, message('S', '')]),
    Buffer.concat([...statement, message('H', '')]),
  ];
  const sent = Buffer.concat([...requests, ...statement]);
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(sent.length), { maxLength: 60, size: 'max' }), (some) => {
      const cuts = [0, ...some.sort((a, b) => a - b)];
      const reader = new Requests();
      const read = cuts.flatMap((from, index) => reader.add(sent.subarray(from, cuts[index + 1])));
      expect(read).toEqual(requests);
    }),
    { seed: 1 },
  );
});
