import type { Result } from '#contracts';

/** The share of the evidence among the first ten distinct messages that the results cite. */
export function evidenceRecall(results: readonly Result[], evidence: readonly string[]) {
  const cited = [
    ...new Set(results.flatMap(({ sources }) => sources.map(({ messageId }) => messageId))),
  ];
  const firstTen = new Set(cited.slice(0, 10));
  return mean([...new Set(evidence)].map((id) => Number(firstTen.has(id))));
}

/** Of the answer's words that its evidence holds, the share in the results' first 8,000 characters. */
export function answerWords(results: readonly Result[], answer: string, evidence: string) {
  const inEvidence = wordsOf(evidence);
  const wanted = [...wordsOf(answer)].filter((word) => inEvidence.has(word));
  const served = wordsOf(
    results
      .map(({ content }) => content)
      .join('\n')
      .slice(0, 8000),
  );
  return wanted.length === 0 ? null : mean(wanted.map((word) => Number(served.has(word))));
}

export function mean(numbers: readonly number[]) {
  return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}

export function percentile(numbers: readonly number[], share: number) {
  return numbers.toSorted((a, b) => a - b)[Math.ceil(share * numbers.length) - 1] ?? NaN;
}

function wordsOf(text: string) {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}
