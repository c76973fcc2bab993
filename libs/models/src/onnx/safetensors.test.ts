import { describe, expect, it } from 'vitest';
import { readSafetensors } from './safetensors.js';
import { safetensors } from './tiny-bert.fixtures.js';

const halves = (...bits: number[]) => Buffer.from(Uint16Array.from(bits).buffer);

describe('safetensors', () => {
  it('are read from both kinds of 16-bit float', () => {
    const tensor = readSafetensors(
      safetensors([
        ['half', 'F16', [2, 2], halves(0x3e00, 0xc000, 0x0001, 0x7c00)],
        ['brain', 'BF16', [2], halves(0x3fc0, 0xc120)],
      ]),
    );
    expect(tensor('half')).toEqual({
      shape: [2, 2],
      values: Float32Array.of(1.5, -2, 2 ** -24, Infinity),
    });
    expect(tensor('brain').values).toEqual(Float32Array.of(1.5, -10));
  });

  it('say what is wrong with them', () => {
    const file = safetensors([
      ['ids', 'I16', [1], halves(1)],
      ['last', 'F16', [2], halves(1, 2)],
    ]);
    const tensor = readSafetensors(file.subarray(0, -1));
    expect(() => tensor('other')).toThrow('no tensor other');
    expect(() => tensor('ids')).toThrow('ids is I16');
    expect(() => tensor('last')).toThrow('cut short at last');
    expect(() => readSafetensors(Buffer.from('Not found'))).toThrow(
      'not in the safetensors format',
    );
  });
});
