import { z } from 'zod';

export interface FloatTensor {
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

const Size = z.int().nonnegative();
const Entry = z.object({
  dtype: z.string(),
  shape: z.array(Size),
  data_offsets: z.tuple([Size, Size]),
});
const Header = z.record(z.string(), z.unknown());

const LENGTH_BYTES: number = 8;

interface Format {
  readonly bytes: number;
  read(data: Buffer, offset: number): number;
}

const FORMATS: Partial<Record<string, Format>> = {
  F32: { bytes: 4, read: (data, offset) => data.readFloatLE(offset) },
  F16: { bytes: 2, read: (data, offset) => fromHalf(data.readUInt16LE(offset), 10) },
  BF16: { bytes: 2, read: (data, offset) => fromHalf(data.readUInt16LE(offset), 7) },
};

/** The file is the length of a JSON header, the header, and the bytes that it points into. */
export function readSafetensors(file: Buffer): (name: string) => FloatTensor {
  const { header, data } = split(file);
  return (name) => {
    const entry = Entry.safeParse(header[name]).data;
    if (!entry) throw new Error(`the weights have no tensor ${name}`);
    const format = FORMATS[entry.dtype];
    if (!format) throw new Error(`${name} is ${entry.dtype}, and not F32, F16 or BF16`);
    const bytes = data.subarray(...entry.data_offsets);
    const count = entry.shape.reduce((product, size) => product * size, 1);
    if (bytes.length !== count * format.bytes)
      throw new Error(`the weights are cut short at ${name}`);
    const values = new Float32Array(count);
    for (let i = 0; i < count; i++) values[i] = format.read(bytes, i * format.bytes);
    return { shape: entry.shape, values };
  };
}

function split(file: Buffer): { header: z.infer<typeof Header>; data: Buffer } {
  try {
    const end = LENGTH_BYTES + Number(file.readBigUInt64LE());
    const header = Header.parse(JSON.parse(file.toString('utf8', LENGTH_BYTES, end)));
    return { header, data: file.subarray(end) };
  } catch {
    throw new Error('the weights are not in the safetensors format');
  }
}

/** A 16-bit float: a sign, an exponent, and `fractionBits` of fraction. */
function fromHalf(bits: number, fractionBits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits & 0x7fff) >> fractionBits;
  const fraction = (bits % 2 ** fractionBits) / 2 ** fractionBits;
  const bias = 2 ** (14 - fractionBits) - 1;
  if (exponent > 2 * bias) return fraction === 0 ? sign * Infinity : NaN;
  return (
    sign * (exponent === 0 ? fraction * 2 ** (1 - bias) : (1 + fraction) * 2 ** (exponent - bias))
  );
}
