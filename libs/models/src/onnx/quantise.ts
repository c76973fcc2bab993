export interface Quantised {
  readonly values: Int8Array;
  /** One a row: a weight is about its value times its row's scale. */
  readonly scales: Float32Array;
}

/** Rounds each row of a matrix to whole numbers from `-peak` to `peak`. */
export function quantiseRows(matrix: Float32Array, rows: number, peak: number): Quantised {
  const width = matrix.length / rows;
  const values = new Int8Array(matrix.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const weights = matrix.subarray(row * width, (row + 1) * width);
    const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
    const scale = largest / peak || 1;
    scales[row] = scale;
    values.set(
      weights.map((weight) => Math.round(weight / scale)),
      row * width,
    );
  }
  return { values, scales };
}

export function transpose(matrix: Int8Array, rows: number): Int8Array {
  const width = matrix.length / rows;
  return matrix.map((_, i) => matrix[(i % rows) * width + Math.floor(i / rows)] ?? 0);
}
