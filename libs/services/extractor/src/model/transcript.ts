import { annotateDates } from '#domain';
import { dataBlock, turnHeading } from '#models';
import { type Excerpt, textOf } from './excerpt.js';
import type { Passage } from './plan-chunks.js';

/** The passage as numbered lines. Numbers start at 1 and run on from the context. */
export function transcriptOf({ context, excerpts }: Passage, guidance: string | null): string {
  const lines = [...context, ...excerpts].map(lineOf);
  return [
    ...(guidance ? [dataBlock('guidance', [guidance])] : []),
    ...(context.length > 0 ? [dataBlock('earlier', lines.slice(0, context.length))] : []),
    dataBlock('transcript', lines.slice(context.length)),
  ].join('\n');
}

function lineOf(excerpt: Excerpt, index: number): object {
  const { turn } = excerpt;
  return { line: index + 1, ...turnHeading(turn), text: annotateDates(textOf(excerpt), turn.said) };
}
