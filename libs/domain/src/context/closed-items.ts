import { tellingWordsOf } from '../recall/terms/telling-words.js';
import { reportsFinishing } from './cues.js';
import type { Note } from './note.js';

const MAX_OPEN: number = 200;
/** Of an open item's words, the share that a report of its completion repeats. */
const CLOSING_SHARE: number = 0.6;

/** An open item gives way to the later sentence that says it was done. */
export function withoutClosed(notes: readonly Note[]): Note[] {
  let open: { note: Note; words: string[] }[] = [];
  const closed = new Set<Note>();
  const settled = notes.map((note): Note => {
    if (note.kind === 'open') {
      open = [...open.slice(-MAX_OPEN), { note, words: subjectOf(note.text) }];
      return note;
    }
    if (open.length === 0 || note.from === 'tool' || !reportsFinishing(note.text)) return note;
    const said = subjectOf(note.text);
    const done = open.filter(({ words }) => closes(said, words));
    for (const item of done) closed.add(item.note);
    return done.length > 0 ? { ...note, kind: 'decision' } : note;
  });
  return settled.filter((note) => !closed.has(note));
}

/** A word that is missing may have been left unsaid. One that has another in its place makes it another task. */
function closes(report: readonly string[], item: readonly string[]): boolean {
  const { length } = item.filter((word) => report.includes(word));
  if (length < Math.max(2, CLOSING_SHARE * item.length)) return false;
  return length === item.length || length === report.length;
}

const PROGRESS: ReadonlySet<string> = tellingWordsOf([
  'need remind remember forget todo open item pending outstanding later waiting',
  'done finished completed resolved fixed sorted settled closed now already finally today',
]);

function subjectOf(item: string): string[] {
  return [...tellingWordsOf([item])].filter((word) => !PROGRESS.has(word));
}
