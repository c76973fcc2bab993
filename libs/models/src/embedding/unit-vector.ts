/** The vector scaled to length one, or an empty one if it has no direction. */
export function unitVector(values: readonly number[] | Float32Array): Float32Array {
  let squares = 0;
  for (const value of values) squares += value * value;
  const length = Math.sqrt(squares);
  if (length === 0 || !Number.isFinite(length)) return new Float32Array(0);
  return Float32Array.from(values, (value) => value / length);
}
