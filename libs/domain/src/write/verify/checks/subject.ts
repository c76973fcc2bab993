import { UNNAMED_HUMAN } from '../../turn.js';
import { isClaim, shown } from '../comparison.js';
import type { Comparison, Fault } from '../comparison.js';
import { tagsOf } from '../lexicon/word-classes.js';
import { keyOf } from '../reading/clauses.js';
import { ASSISTANT, LISTENER, markPeople, speakerKeyOf } from '../reading/people.js';
import { wordsOf } from '../reading/words.js';
import type { Word } from '../reading/words.js';

export function subjectWordsOf({
  candidate,
  cast,
  english,
}: Pick<Comparison, 'candidate' | 'cast' | 'english'>): Word[] {
  const words = wordsOf(candidate.subject.slice(0, 300), english);
  markPeople(words, cast, true);
  return words.filter((word) => word.person !== null || isClaim(word));
}

/** A participant goes by the name on their turns, whichever word of the content stands for them. */
function nameOf({ person, text }: Word, { passages }: Comparison): string {
  if (person === null) return text;
  const turn = passages.find((passage) => speakerKeyOf(passage.turn) === person)?.turn;
  if (person === ASSISTANT || person === UNNAMED_HUMAN) return person;
  return turn?.speaker ?? (text.toLowerCase() === person ? text : person);
}

/** The declared subject decides whose facts this one may displace, so it must fit the content. */
export function wrongSubject(comparison: Comparison): Fault | null {
  const { candidate, words, cast, clauses, findAlike } = comparison;
  const declared = subjectWordsOf(comparison);
  const inContent = declared.some((word) => words.some((other) => keyOf(other) === keyOf(word)));
  if (declared.length === 0 || inContent) return null;
  const reason = `Its subject is ${shown({ text: candidate.subject })}, but it is about somebody else.`;
  const about = words.find(
    (word) =>
      clauses[0]?.subjects.includes(keyOf(word)) &&
      (word.person !== null || /aleName/.test(tagsOf(word.lower))),
  );
  if (
    about &&
    about.person !== LISTENER &&
    candidate.type !== 'instruction' &&
    (declared.some(({ person }) => person !== null) ||
      /Name/.test(tagsOf(declared[0]?.lower ?? '')))
  ) {
    const subject = nameOf(about, comparison);
    const { classification, ...rest } = candidate;
    return { check: 'entity', reason, mended: { ...rest, subject } };
  }
  const known = declared.some((word) => word.person !== null || findAlike(word).length > 0);
  return known || (about && cast.humans.has(keyOf(about))) ? null : { check: 'entity', reason };
}
