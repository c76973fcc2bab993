import type { Candidate } from '#contracts';
import { isHuman, mayBeEvidence } from '../turn.js';
import type { Turn } from '../turn.js';
import { subjectWordsOf } from './checks/subject.js';
import { isCited, isClaim } from './comparison.js';
import type { Comparison, Fault } from './comparison.js';
import { FRAMING } from './lexicon/paraphrases.js';
import { lookUps } from './look-ups.js';
import { withAnswers } from './reading/answers.js';
import { ASSISTANT, castOf } from './reading/people.js';
import { withRevisedDates } from './reading/revisions.js';
import { readSentences } from './reading/sentences.js';
import { readSource } from './reading/source.js';
import type { Cited, Passage } from './reading/source.js';
import { isEnglish } from './reading/words.js';

const UNCONFIRMED: Fault = {
  check: 'evidence',
  reason:
    "An assistant's or a tool's words give no fact about a person, and no instruction, until a person confirms them.",
};

/** Reads a candidate and its source side by side, unless the source may not speak for it at all. */
export function compare(
  candidate: Candidate,
  citations: readonly Cited[],
  turns: readonly Turn[],
): Comparison | Fault {
  const barred = citations.find(({ turn }) => !mayBeEvidence(turn.origin));
  const voices = turns.filter((turn) => citations.some((cited) => cited.turn === turn));
  const voice = voices.findLast(({ origin }) => isHuman(origin)) ?? voices.at(-1);
  if (barred || !voice) {
    return {
      check: 'evidence',
      reason: `It cites ${barred?.turn.origin ?? 'unknown'} text, which is never evidence.`,
    };
  }

  const { content, type } = candidate;
  const cast = castOf(voice, turns);
  const english = isEnglish(content, voice.text.slice(0, 300));
  const claim = readSentences(content, { cast, said: voice.said, english, inCandidate: true });
  const words = claim.flatMap((sentence) => sentence.words);
  const clauses = claim.flatMap((sentence) => sentence.clauses);

  const lead = words.find(({ person }) => person !== null)?.person;
  const people = [
    lead,
    ...subjectWordsOf({ candidate, cast, english }).map(({ person }) => person),
  ];
  const byAssistant = lead === ASSISTANT && !cast.humans.has(people[1] ?? '');
  const aboutHuman =
    type === 'instruction' ||
    (!byAssistant && people.some((person) => cast.humans.has(person ?? '')));
  if (aboutHuman && !isHuman(voice.origin)) return UNCONFIRMED;

  const source = withRevisedDates(readSource(citations, turns, content));
  const passages = withAnswers(source, aboutHuman, type === 'instruction');
  const cited = passages.filter(({ quoted }) => quoted.size > 0);
  const comparison = {
    candidate,
    claim,
    words,
    clauses,
    cast,
    english,
    cited,
    passages,
    ...lookUps(words, passages, english),
  };
  return restsOnMachine(comparison, source) ? UNCONFIRMED : comparison;
}

/** True when the cited person said none of it, or a cited machine said what no person did. */
function restsOnMachine(
  { words, findAlike, cited }: Comparison,
  source: readonly Passage[],
): boolean {
  const setAside = source.filter((passage) => passage.quoted.size > 0 && !cited.includes(passage));
  const stems = new Set(setAside.flatMap((passage) => passage.words.map(({ stem }) => stem)));
  const told = words.filter((word) => isClaim(word) || word.role === 'number');
  const borrowed = told.filter(({ stem }) => stems.has(stem));
  const anchored = told.some((word) => findAlike(word).some(isCited));
  return (
    borrowed.length > 0 &&
    (!anchored || borrowed.some((word) => !FRAMING.has(word.stem) && findAlike(word).length === 0))
  );
}
