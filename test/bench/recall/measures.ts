// The library's measures, for benchmarks whose lists are never empty.
import type { Result } from '#contracts';
import * as measures from '#eval';

export function evidenceRecall(results: readonly Result[], evidence: readonly string[]) {
  return measures.recallAt(10, measures.citedBy(results), evidence) ?? NaN;
}

export function mean(numbers: readonly number[]) {
  return measures.mean(numbers) ?? NaN;
}

export function percentile(numbers: readonly number[], share: number) {
  return measures.percentile(numbers, share) ?? NaN;
}
