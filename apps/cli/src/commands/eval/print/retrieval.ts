import { type ColumnReport, type Depths, isWithin, NO_KIND, type Row, type Summary } from '#eval';
import { counted } from '../../../print/text.js';
import { describeGlimpses, figure, oneLine, table, tallied } from './format.js';

const FEW_PROFILES: number = 10;

/** A lone group would only repeat the whole. */
export function groups<Figure>(all: Readonly<Record<string, Figure>>): [string, Figure][] {
  const entries = Object.entries(all);
  return entries.length > 1 ? entries.map(([name, each]) => [`  ${name}`, each]) : [];
}

export function describeRetrieval(
  { overall, byKind, byProfile }: ColumnReport,
  { ks }: Depths,
): string {
  const row = ([name, summary]: [string, Summary]): string[] => [
    name,
    figure(summary.questions, 0),
    ...ks.map((k) => figure(summary.recall[k])),
    ...ks.map((k) => figure(summary.precision[k])),
    figure(summary.answerWords),
    figure(summary.topScore, 2),
    figure(summary.tokens, 0),
  ];
  const section = (title: string, some: [string, Summary][]): string[][] =>
    some.length === 0 ? [] : [[title], ...some.map(row)];
  const profiles = groups(byProfile);
  const heading = [
    '',
    'asked',
    ...ks.map((k) => `R@${k}`),
    ...ks.map((k) => `P@${k}`),
    'words',
    'top',
    'tokens',
  ];
  const { withEvidence, answerWords } = overall;
  return [
    table(heading, [
      row(['all', overall]),
      ...section('by kind', groups(byKind)),
      ...section('by profile', profiles.length > FEW_PROFILES ? [] : profiles),
    ]),
    '',
    withEvidence > 0
      ? `R, P: evidence recall and precision, over the ${counted(withEvidence, 'question')} with evidence.`
      : 'No question has "evidence", so there is no recall or precision to measure.',
    `${answerWords === null ? '' : "words: the share of the answer's words that came back. "}top: the best result's score.`,
  ].join('\n');
}

export function describeSpeed({ overall, ingest }: ColumnReport): string[] {
  const { p50, p95 } = overall.milliseconds;
  const { messages, seconds, messagesPerSecond: rate } = ingest;
  return [
    p50 !== null && `Recall latency: p50 ${figure(p50, 1)} ms, p95 ${figure(p95, 1)} ms.`,
    rate !== null &&
      `Ingest until searchable: ${counted(messages, 'message')} in ${figure(seconds, 1)} s, ${figure(rate, 0)} a second.`,
  ].filter((line) => line !== false);
}

/** What the figures rest on, and anything that makes them doubtful. */
export function describeConditions(column: ColumnReport): string[] {
  const { server, request, degraded, ingest, questions, asks } = column;
  const { embedding, languageModel } = server;
  const options = Object.entries(request).flatMap(([name, value]: [string, unknown]) =>
    typeof value === 'string' || typeof value === 'number' ? [`${name} ${value}`] : [],
  );
  const recalls = counted(questions.length + asks.length, 'recall');
  return [
    oneLine(
      `With ${embedding.model}, ${languageModel ?? 'no language model'}, ${options.join(', ')}.`,
      300,
    ),
    embedding.status !== 'ready' &&
      `DEGRADED: the embedding model is ${embedding.status}: ${oneLine(embedding.reason ?? '')}`,
    degraded.recalls > 0 &&
      `DEGRADED: ${degraded.recalls} of ${recalls} went without ${tallied(degraded.parts)}.`,
    Object.keys(ingest.failures).length > 0 &&
      `DEGRADED: ingestions did not finish: ${tallied(ingest.failures)}.`,
  ].filter((line) => line !== false);
}

export function describeMisses({ questions }: ColumnReport, k: number): string {
  const misses = questions.filter(({ evidence }) => evidence.some((each) => !isWithin(k, each)));
  const describe = ({ profile, kind, query, answer, evidence, results }: Row): string =>
    [
      `${oneLine(profile)} · ${oneLine(kind ?? NO_KIND)} · ${oneLine(query, 300)}`,
      ...(answer === null ? [] : [`  answer  ${oneLine(answer)}`]),
      ...evidence
        .filter((each) => !isWithin(k, each))
        .map(({ id, ...rest }) => describeLost(id, rest)),
      ...describeGlimpses(results),
    ].join('\n');
  const heading = `${counted(misses.length, 'question')} lost evidence at ${k}.`;
  return [heading, ...misses.map(describe)].join('\n\n');
}

export function describeLost(
  name: string,
  { rank, text }: { rank?: number | null; text?: string | null },
): string {
  const where = rank === undefined ? '' : ` (${rank === null ? 'not returned' : `rank ${rank}`})`;
  return `  lost    ${oneLine(name)}${where}${text ? `: ${oneLine(text)}` : ''}`;
}
