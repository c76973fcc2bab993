import type { Candidate, Citation } from '#contracts';
import { withResolvedDates } from '../../time/rewrite-dates.js';
import type { Reading } from '../classify/claim.js';
import { occurredAtOf, speakerOf } from '../classify/classify-statement.js';
import { classificationOf } from '../classify/describe.js';
import { partyOf } from '../classify/party.js';
import { readClause } from '../classify/read-clause.js';
import { parseClause } from '../grammar/clause.js';
import type { Clause } from '../grammar/clause.js';
import { inThirdPerson, nameInText } from '../grammar/voice.js';
import { textOf, wordsOf } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import type { Turn } from '../turn.js';

/** A statement still in the speaker's person, read and cited. */
export interface Draft {
  readonly clause: Clause;
  readonly reading: Reading;
  readonly citations: readonly Citation[];
  readonly corrects: boolean;
  /** The reading of the statement from which this one was split off. */
  readonly detailOf?: Reading;
}

export function draftOf(
  words: Words,
  turn: Turn,
  citations: readonly Citation[],
  corrects = false,
): Draft | null {
  const clause = parseClause(words);
  return (
    clause && {
      clause,
      reading: readClause(clause, { speaker: speakerOf(turn), corrects }),
      citations,
      corrects,
    }
  );
}

/** Words put together from several places, tagged afresh as the one sentence that they now are. */
export function spliced(turn: Turn, ...parts: (Words | string)[]): Words {
  const texts = parts.map((part) => (typeof part === 'string' ? part : textOf(part)));
  return wordsOf(texts.filter(Boolean).join(' '), turn.said);
}

/** Quotes the stretch of `sentence` that the words came from. */
export function cite(turn: Turn, sentence: string, words: Words = []): Citation {
  const placed = words.filter(({ start }) => start >= 0);
  const quote = sentence.slice(placed[0]?.start ?? 0, placed.at(-1)?.end ?? sentence.length);
  return { messageId: turn.id, quote };
}

export function candidateOf(
  { clause, reading, citations, corrects }: Draft,
  turn: Turn,
): Candidate {
  const speaker = speakerOf(turn);
  const party = partyOf(clause.subject, speaker);
  const text = inThirdPerson(clause.words, nameInText(speaker));
  return {
    content: withResolvedDates(/[.!?]["”]$/.test(text) ? text : `${text}.`, turn.said),
    // A setting or a role is filed under its owner, whom the words need not name.
    subject: party.kind !== 'speaker' && reading.type === 'fact' ? party.subject : reading.subject,
    type: reading.type,
    occurredAt: reading.type === 'event' ? occurredAtOf(textOf(clause.words), turn.said) : null,
    citations: [...citations],
    classification: classificationOf(reading, clause.words, corrects),
  };
}
