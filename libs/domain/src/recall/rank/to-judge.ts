import type { DocumentId } from '#contracts';

import { bestPassage } from '../answer/best-passage.js';
import type { Features, Hits } from '../hits.js';
import type { QueryAnalysis } from '../query/analyse-query.js';
import type { Ranked } from './rank.js';

const PASSAGE_LENGTH = 600;
const LEAD_IN_LENGTH = 200;
const LAST_QUESTION = /[^.!?？؟。！\n]+[?？؟](?=[^?？؟]*$)/;

/** One text for a cross-encoder to read, and the documents that share its judgement. */
export interface Reading {
  readonly document: Features;
  readonly standsFor: readonly DocumentId[];
}

/** A memory is judged by its message where that is a hit too, since it says all that the memory does. */
export function readingsOf(leading: readonly Ranked[], { documents }: Hits): Reading[] {
  return leading.flatMap(({ id, standsFor }) => {
    const ids = [id, ...standsFor];
    const all = ids.flatMap((each) => documents.get(each)?.document ?? []);
    const document = all.find(({ kind }) => kind === 'message') ?? all[0];
    return document ? [{ document, standsFor: ids }] : [];
  });
}

/** A message as a cross-encoder reads it: after the question that it answers, if there was one. */
export function passageToJudge(
  text: string,
  previous: string | undefined,
  analysis: QueryAnalysis,
): string {
  const [question = ''] = LAST_QUESTION.exec(previous?.slice(-LEAD_IN_LENGTH) ?? '') ?? [];
  return `${question} ${bestPassage(text, analysis, PASSAGE_LENGTH)}`.trim();
}
