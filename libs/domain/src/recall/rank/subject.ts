import { UNNAMED_HUMAN } from '../../write/turn.js';
import type { Features } from '../hits.js';
import type { QueryAnalysis } from '../query/analyse-query.js';
import { fold } from '../terms/fold.js';
import { tokenize } from '../terms/tokenize.js';

/** Who said a message, or whom a memory is about; folded. */
export function personOf(document: Features): string {
  return fold(document.kind === 'memory' ? document.subject : (document.speaker ?? UNNAMED_HUMAN));
}

/** The speaker to whom a document belongs: "Ana's sister" is Ana's. Null if it is nobody's. */
export function speakerOf(document: Features, { speakers }: QueryAnalysis): string | null {
  const person = personOf(document);
  if (document.kind === 'message') return document.speaker === null ? null : person;
  const [owner = ''] = person.split("'");
  return speakers.includes(owner) ? owner : null;
}

/** True for a memory about a third party whom the query does not name. */
export function isAboutSomeoneElse(document: Features, analysis: QueryAnalysis): boolean {
  const person = personOf(document);
  if (
    document.kind === 'message' ||
    person === UNNAMED_HUMAN ||
    analysis.speakers.includes(person)
  ) {
    return false;
  }
  const named = tokenize(person.slice(person.indexOf("'s ") + 1));
  return !analysis.terms.some(({ term }) => named.includes(term));
}
