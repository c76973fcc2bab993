import type { Candidate, Citation } from '#contracts';
import { mayBeEvidence } from '../../turn.js';
import type { Turn } from '../../turn.js';
import { shown } from '../comparison.js';
import type { Fault } from '../comparison.js';
import { findQuote } from '../reading/find-quote.js';
import type { Cited } from '../reading/source.js';

function citedIn(turns: readonly Turn[], { quote }: Citation): Cited[] {
  return turns.flatMap((turn) => {
    const range = findQuote(turn.text, quote);
    return range === null ? [] : [{ turn, ...range }];
  });
}

/** Finds every quotation in the turn that it cites, or says which one is not there. */
export function locateQuotations(candidate: Candidate, turns: readonly Turn[]): Cited[] | Fault {
  const { citations } = candidate;
  if (citations.length === 0) return { check: 'quotation', reason: 'It cites no message.' };
  // A message with parts of several origins is several turns under one id.
  const located = citations.map((citation) => {
    const found = citedIn(
      turns.filter(({ id }) => id === citation.messageId),
      citation,
    );
    return found.find(({ turn }) => mayBeEvidence(turn.origin)) ?? found[0];
  });
  const lost = citations.find((_, at) => located[at] === undefined);
  if (lost === undefined) return located.filter((cited) => cited !== undefined);

  const reason = `The quotation ${shown({ text: lost.quote })} is not in the message that it cites.`;
  const moved = citations.flatMap((citation, at) => {
    if (located[at] !== undefined) return [citation];
    const [only, another] = citedIn(turns, citation);
    return only && !another ? [{ ...citation, messageId: only.turn.id }] : [];
  });
  const mendable = moved.length === citations.length;
  return {
    check: 'quotation',
    reason,
    ...(mendable && { mended: { ...candidate, citations: moved } }),
  };
}
