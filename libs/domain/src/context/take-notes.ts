import type { PartOrigin } from '#contracts';
import { borrows } from '../erase/borrowed-words.js';
import { tellingWordsOf } from '../recall/terms/telling-words.js';
import { overlaps, type Stretch } from '../trust/stretch.js';
import { isQuestion, isYesOrNo, noteKindOf } from './cues.js';
import { isByPerson, type Note, type NoteKind, type TurnPlace, voiceName } from './note.js';
import { type Statement, statementsOf } from './statements.js';

/** One voice of a message, as a summary may use it. */
export interface Spoken {
  readonly origin: PartOrigin;
  readonly speaker: string | null;
  readonly text: string;
  /** What is forgotten, superseded or quarantined. */
  readonly barred: readonly Stretch[];
  readonly place: TurnPlace | null;
  readonly index?: number | undefined;
}

/** Every sentence that a summary may hold, in order, with what its wording shows it to be. */
export function takeNotes(turns: readonly Spoken[]): Note[] {
  const notes: Note[] = [];
  let isEcho: (reply: string) => boolean = () => false;
  for (const turn of turns) {
    const { origin, speaker, place, index } = turn;
    if (origin === 'human') isEcho = echoes(turn);
    const left = statementsOf(turn).filter(
      (each) => !isBarred(each, turn) && (origin === 'human' || !isEcho(each.text)),
    );
    const from = voiceName(origin, speaker);
    const added = left.map((each) => ({ kind: kindIn(each, origin), text: each.text, from }));
    const [asked, answer] = [notes.at(-1), added[0]];
    if (asked && answer && isAnswerTo(asked, answer)) {
      if (answer.kind === 'other') answer.kind = 'decision';
      notes[notes.length - 1] = { ...asked, kind: answer.kind };
    }
    notes.push(...added.map((note) => ({ ...note, place, index })));
  }
  return notes;
}

/** A reply repeats what it was told, and would bring back what has been barred of that. */
export function echoes(told: Spoken): (reply: string) => boolean {
  const all = told.barred.length > 0 ? statementsOf(told) : [];
  const wordsOf = (barred: boolean): Set<string> =>
    tellingWordsOf(all.filter((each) => isBarred(each, told) === barred).map(({ text }) => text));
  const [own, barred] = [wordsOf(false), wordsOf(true)];
  return (reply) => barred.size > 0 && borrows(reply, own, barred);
}

function isBarred(statement: Statement, { barred }: Spoken): boolean {
  return barred.some((stretch) => overlaps(stretch, statement));
}

function kindIn({ text, listedAs }: Statement, origin: PartOrigin): NoteKind {
  if (origin === 'tool' || (origin === 'assistant' && /^Called \S+\(/.test(text))) return 'other';
  const kind = listedAs ?? noteKindOf(text);
  return kind === 'goal' && origin === 'assistant' ? 'other' : kind;
}

const SHORT_ANSWER_WORDS: number = 3;

/** "Eighty" and "yes" mean nothing without the question before them. */
export function isAnswerTo(
  question: Pick<Note, 'from' | 'text'>,
  answer: Pick<Note, 'from' | 'text'>,
): boolean {
  if (question.from !== 'assistant' || !isQuestion(question.text)) return false;
  if (!isByPerson(answer) || isQuestion(answer.text)) return false;
  return isYesOrNo(answer.text) || tellingWordsOf([answer.text]).size <= SHORT_ANSWER_WORDS;
}

/** Both, in order. Until there is a goal, the first thing of substance that a person says is one. */
export function withOpeningGoal(notes: readonly Note[], earlier: readonly Note[] = []): Note[] {
  const opening = earlier.some(({ kind }) => kind === 'goal')
    ? undefined
    : notes.find((note) => isByPerson(note) && tellingWordsOf([note.text]).size >= 3);
  const asGoal = (note: Note): Note => (note === opening ? { ...note, kind: 'goal' } : note);
  return [...earlier, ...notes.map(asGoal)];
}
