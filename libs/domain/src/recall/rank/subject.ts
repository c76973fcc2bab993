import { UNNAMED_HUMAN } from '../../write/turn.js';
import type { Features } from '../hits.js';
import type { QueryAnalysis } from '../query/analyse-query.js';
import { fold } from '../terms/fold.js';
import { tokenize } from '../terms/tokenize.js';

/** Whom a document concerns, as one query sees it. */
export interface Subject {
  /** The speaker to whom it belongs: "Ana's sister" is Ana's. Null if it is nobody's. */
  readonly speaker: string | null;
  /** True for a memory about a third party whom the query does not name. */
  readonly isSomeoneElse: boolean;
}

/** Gives a function that works each name out once, since a few people account for most hits. */
export function subjectsFor(analysis: QueryAnalysis): (document: Features) => Subject {
  const known = {
    memory: new Map<string | null, Subject>(),
    message: new Map<string | null, Subject>(),
  };
  return (document) => {
    const name = document.kind === 'memory' ? document.subject : document.speaker;
    const subject = known[document.kind].get(name) ?? subjectOf(document, analysis);
    known[document.kind].set(name, subject);
    return subject;
  };
}

export function personOf(document: Features): string {
  return fold(document.kind === 'memory' ? document.subject : (document.speaker ?? UNNAMED_HUMAN));
}

function subjectOf(document: Features, { speakers, terms }: QueryAnalysis): Subject {
  const person = personOf(document);
  if (document.kind === 'message') {
    return { speaker: document.speaker === null ? null : person, isSomeoneElse: false };
  }
  const owner = person.replace(/'s? .*/, '');
  const named = tokenize(person.slice(person.indexOf("'s ") + 1));
  return {
    speaker: speakers.includes(owner) ? owner : null,
    isSomeoneElse:
      person !== UNNAMED_HUMAN &&
      !speakers.includes(person) &&
      !terms.some(({ term }) => named.includes(term)),
  };
}

export function isByMachine({ origin }: Features): boolean {
  return origin === 'assistant' || origin === 'tool';
}
