/** An encoded field, or a message, which is its fields one after another. */
export type Encoded = Uint8Array;

const VARINT: number = 0;
const DELIMITED: number = 2;
const FIXED_32: number = 5;

export function message(...fields: Encoded[]): Encoded {
  return Buffer.concat(fields);
}

export function integer(field: number, value: number): Encoded {
  return message(key(field, VARINT), varint(value));
}

export function float(field: number, value: number): Encoded {
  const bytes = Buffer.alloc(4);
  bytes.writeFloatLE(value);
  return message(key(field, FIXED_32), bytes);
}

export function text(field: number, value: string): Encoded {
  return nested(field, Buffer.from(value));
}

/** A field that holds a message, or raw bytes. */
export function nested(field: number, ...parts: Encoded[]): Encoded {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return message(key(field, DELIMITED), varint(length), ...parts);
}

function key(field: number, wireType: number): Encoded {
  return varint(field * 8 + wireType);
}

/** Seven bits a byte, the lowest first. A negative number is written as 64 bits. */
function varint(value: number): Encoded {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 0x7fn; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return Uint8Array.from([...bytes, Number(rest)]);
}
