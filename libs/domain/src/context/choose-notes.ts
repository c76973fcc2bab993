import { tellingWordsOf } from '../recall/terms/telling-words.js';
import { withoutClosed } from './closed-items.js';
import { hasFigure, isQuestion } from './cues.js';
import { isByPerson, type Note, type NoteKind } from './note.js';
import { isAnswerTo } from './take-notes.js';

const WORTH: Record<NoteKind, number> = {
  goal: 1,
  constraint: 1,
  open: 1,
  decision: 0.9,
  figure: 0.7,
  other: 0.3,
};
/** The assistant says far more, and its "must" is advice. What it decided or left to do counts most. */
const OF_MACHINES: Record<NoteKind, number> = {
  goal: 0.4,
  constraint: 0.25,
  open: 0.55,
  decision: 0.55,
  figure: 0.4,
  other: 0.3,
};
/** A sentence that is worth less says nothing that the summary lacks, and is left out even if there is room. */
const LEAST_WORTH: number = 0.02;
/** What is left of the worth of a sentence that is mostly one already taken, with another number or name. */
const ROUTINE: number = 0.15;
const LEAST_LENGTH: number = 8;
const MAX_RIVALS: number = 800;
const USUAL_TOKENS: number = 25;

interface Rival {
  /** With the question that it answers, if it needs one. */
  readonly notes: readonly Note[];
  /** Each word, by how rare it is in the conversation. */
  readonly words: ReadonlyMap<string, number>;
  readonly worth: number;
}

/**
 * The notes that say most within a budget, the best first. Each is judged by its kind, by how rare
 * its words are and by what it adds to those already taken. Only the plainest kind fades with age,
 * which is what makes older spans coarser.
 */
export function chooseNotes(
  notes: readonly Note[],
  budget: number,
  sizeOf: (note: Note) => number,
): Note[] {
  const rivals = rivalsOf(withoutClosed(notes))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MAX_RIVALS)
    .map((rival) => {
      const size = sum(rival.notes.map(sizeOf));
      return { ...rival, size, worth: rival.worth * Math.min(1, Math.sqrt(USUAL_TOKENS / size)) };
    });
  const chosen: Note[] = [];
  const said = new Set<string>();
  const saidByPeople = new Set<string>();
  for (let room = budget, left = rivals; ;) {
    const scored = left
      .filter(({ size }) => size <= room)
      .map((rival) => {
        // The assistant's echo of a person's words does not stand in for them.
        const known = rival.notes.some(isByPerson) ? saidByPeople : said;
        return { rival, score: rival.worth * noveltyOf(rival, known) };
      })
      .filter(({ score }) => score >= LEAST_WORTH);
    const [first] = scored;
    if (!first) return chosen;
    const { rival: best } = scored.reduce((a, b) => (b.score > a.score ? b : a), first);
    chosen.push(...best.notes);
    for (const word of best.words.keys()) {
      said.add(word);
      if (best.notes.some(isByPerson)) saidByPeople.add(word);
    }
    room -= best.size;
    left = scored.map(({ rival }) => rival).filter((rival) => rival !== best);
  }
}

function noveltyOf({ words, notes: [note] }: Rival, known: ReadonlySet<string>): number {
  let [fresh, all] = [0, 0];
  for (const [word, rarity] of words) {
    all += rarity;
    if (!known.has(word)) fresh += rarity;
  }
  const isRoutine =
    (note?.kind === 'figure' || note?.kind === 'other') &&
    [...words.keys()].filter((word) => known.has(word)).length >=
      Math.max(1, 0.6 * (words.size - 1));
  return all === 0 ? 0 : Math.sqrt(fresh / all) * (isRoutine ? ROUTINE : 1);
}

function rivalsOf(notes: readonly Note[]): Rival[] {
  const groups: [Note, ...Note[]][] = [];
  for (const note of notes) {
    const last = groups.at(-1);
    if (last?.length === 1 && last[0].kind === note.kind && isAnswerTo(last[0], note))
      last.unshift(note);
    else groups.push([note]);
  }
  const worded = groups.map((group) => ({
    group,
    words: [...tellingWordsOf(group.map(({ text }) => text))],
  }));
  // Counted apart, or the assistant's echoes would make a person's words look common.
  const [ofPeople, ofAll] = [worded.filter(({ group }) => isByPerson(group[0])), worded].map(
    (some) => tally(some.flatMap(({ words }) => words)),
  );
  const firstGoal = groups.find(([note]) => note.kind === 'goal' && isByPerson(note));

  return worded.map(({ group, words }, at) => {
    const [note] = group;
    const counts = isByPerson(note) ? ofPeople : ofAll;
    const rarityOf = (word: string): number => 1 / Math.sqrt(counts?.get(word) ?? 1);
    const plain = words.filter((word) => !/^\d/.test(word));
    const rarity = plain.length === 0 ? 1 : sum(plain.map(rarityOf)) / plain.length;
    const isSmallTalk = note.kind === 'other' && note.text.length < LEAST_LENGTH;
    const substance = isSmallTalk ? 0 : Math.min(1, words.length / (note.kind === 'other' ? 5 : 2));
    const worth = worthOf(note, (at + 1) / groups.length) * rarity * substance;
    return {
      notes: group,
      words: new Map(words.map((word) => [word, rarityOf(word)])),
      worth: group === firstGoal ? 2 : worth,
    };
  });
}

function worthOf(note: Note, recency: number): number {
  const { kind, text } = note;
  const voice = isByPerson(note) ? 1 : OF_MACHINES[kind];
  const isIdleQuestion = isQuestion(text) && (kind === 'figure' || kind === 'other');
  const age = kind === 'other' ? 0.5 + recency / 2 : 0.9 + recency / 10;
  const exactness = kind !== 'figure' && hasFigure(text) ? 1.15 : 1;
  return WORTH[kind] * voice * age * exactness * (isIdleQuestion ? 0.4 : 1);
}

function tally(words: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
