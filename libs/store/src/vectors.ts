// Packed vectors are, for each: its width (2 bytes, little-endian), then one signed byte a number.
const WIDTH_BYTES: number = 2;

/** Only a vector's direction matters, so each is scaled to fill the range of a byte. */
export function packVectors(vectors: readonly Float32Array[]): Buffer {
  return Buffer.concat(
    vectors.map((vector) => {
      const largest = vector.reduce((most, number) => Math.max(most, Math.abs(number)), 0) || 1;
      const packed = Buffer.alloc(WIDTH_BYTES + vector.length);
      packed.writeUInt16LE(vector.length);
      vector.forEach((number, index) =>
        packed.writeInt8(Math.round((number / largest) * 127), WIDTH_BYTES + index),
      );
      return packed;
    }),
  );
}

/** At unit length. */
export function unpackVectors(packed: Buffer): Float32Array[] {
  const vectors: Float32Array[] = [];
  for (let at = 0; at < packed.length;) {
    const bytes = new Int8Array(
      packed.buffer,
      packed.byteOffset + at + WIDTH_BYTES,
      packed.readUInt16LE(at),
    );
    let squares = 0;
    for (const byte of bytes) squares += byte * byte;
    const scale = 1 / (Math.sqrt(squares) || 1);
    const vector = new Float32Array(bytes.length);
    for (let index = 0; index < bytes.length; index++) vector[index] = (bytes[index] ?? 0) * scale;
    vectors.push(vector);
    at += WIDTH_BYTES + bytes.length;
  }
  return vectors;
}
