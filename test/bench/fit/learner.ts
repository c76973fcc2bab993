/** One hit of one question. */
export interface Row {
  /** Hits that cite one message compete as one: the best of them. */
  message: string;
  isEvidence: boolean;
  /** Of the signals being fitted. */
  degrees: number[];
  /** What the other signals add. */
  offset: number;
}

export interface Example {
  rows: Row[];
  /** What each piece of its evidence counts for. */
  share: number;
}

/** Pulls every weight towards zero, so that one the data cannot judge stays small. */
const RIDGE = 2e-3;
const STEPS = 8;
/** A rival less likely than this changes no weight's third digit. */
const NEGLIGIBLE = 1e-3;

/**
 * The weights under which each piece of evidence is likeliest to be picked from among the hits that
 * are none (a softmax), by Newton's method from zero.
 */
export function fitWeights(examples: Example[], count: number) {
  const total = examples.reduce((sum, { rows, share }) => sum + share * evidenceIn(rows), 0);
  let weights = zeros(count);
  for (let step = 0; step < STEPS; step++) {
    const slope = weights.map((weight) => RIDGE * weight);
    const curve = weights.map((_, i) => weights.map((_, j) => (i === j ? RIDGE : 0)));
    for (const { rows, share } of examples)
      addExample(bestOfEach(rows, weights), share / total, slope, curve);
    const move = solve(curve, slope);
    // Far from the answer the curvature misleads, so no weight moves by more than 1.
    const stride = 1 / Math.max(1, ...move.map(Math.abs));
    weights = weights.map((weight, i) => weight - stride * move[i]!);
  }
  return weights;
}

const zeros = (length: number) => new Array<number>(length).fill(0);
const evidenceIn = (rows: Row[]) =>
  new Set(rows.filter((row) => row.isEvidence).map((row) => row.message)).size;

function bestOfEach(rows: Row[], weights: number[]) {
  const best = new Map<string, { row: Row; odds: number }>();
  for (const row of rows) {
    let sum = row.offset;
    for (let i = 0; i < weights.length; i++) sum += weights[i]! * row.degrees[i]!;
    const odds = Math.exp(sum);
    if (odds > (best.get(row.message)?.odds ?? 0)) best.set(row.message, { row, odds });
  }
  return [...best.values()];
}

function addExample(
  scored: ReturnType<typeof bestOfEach>,
  share: number,
  slope: number[],
  curve: number[][],
) {
  const rivals = scored.filter(({ row }) => !row.isEvidence);
  const mass = rivals.reduce((sum, { odds }) => sum + odds, 0);
  if (mass === 0) return;
  const mean = zeros(slope.length);
  for (const { row, odds } of rivals)
    for (let i = 0; i < mean.length; i++) mean[i]! += (odds / mass) * row.degrees[i]!;
  const apart = ({ degrees }: Row) => degrees.map((degree, i) => degree - mean[i]!);

  let missed = 0;
  for (const { row, odds } of scored.filter((each) => each.row.isEvidence)) {
    const miss = mass / (mass + odds);
    const lead = apart(row);
    lead.forEach((each, i) => (slope[i]! -= share * miss * each));
    addOuter(curve, lead, share * miss * (1 - miss));
    missed += miss;
  }
  for (const { row, odds } of rivals)
    if (odds / mass > NEGLIGIBLE) addOuter(curve, apart(row), (share * missed * odds) / mass);
}

function addOuter(matrix: number[][], vector: number[], scale: number) {
  for (let i = 0; i < vector.length; i++) {
    const line = matrix[i]!;
    const factor = scale * vector[i]!;
    if (factor !== 0) for (let j = 0; j < vector.length; j++) line[j]! += factor * vector[j]!;
  }
}

/** By elimination. The matrix is positive definite, so it needs no pivoting. */
function solve(matrix: number[][], right: number[]) {
  const lines = matrix.map((line, i) => [...line, right[i]!]);
  lines.forEach((pivot, i) => {
    for (const line of lines) {
      const factor = line[i]! / pivot[i]!;
      if (line !== pivot) pivot.forEach((value, j) => (line[j]! -= factor * value));
    }
  });
  return lines.map((line, i) => line.at(-1)! / line[i]!);
}
