import { z } from 'zod';
import { chooseNotes } from './choose-notes.js';
import { type CountTokens, type Note, NOTE_KINDS, type NoteKind } from './note.js';

const HEADINGS: Record<NoteKind, string> = {
  goal: '### Goal',
  constraint: '### Constraints',
  decision: '### Decisions',
  figure: '### Numbers',
  open: '### Open items',
  other: '### Also said',
};
const STRING: string = String.raw`"(?:[^"\\]|\\.)*"`;
const TITLE: RegExp = new RegExp(`^## Earlier in session (${STRING})`);
const NAME: string = String.raw`[\p{L}\p{N}_]{1,40}`;
const PLAIN_NAME: RegExp = new RegExp(`^${NAME}$`, 'u');
const LINE: RegExp = new RegExp(
  String.raw`^- (?:\[(?:(${STRING}) )?(\d{1,9})\] )?(${NAME}|${STRING}): (${STRING})$`,
  'u',
);

export interface RunningSummary {
  readonly session: string;
  readonly notes: readonly Note[];
}

/** As much of it as fits, where `measure` gives the size of the lines as they will be sent. */
export function summaryWithin(
  { session, notes }: RunningSummary,
  budget: number,
  count: CountTokens,
  measure: (lines: readonly string[]) => number,
): RunningSummary {
  const room = budget - measure([titleOf(session)]);
  const sizeOf = (note: Note): number => count(`${lineOf(note, session)}\n`);
  const best = chooseNotes(notes, room, sizeOf);
  const order = new Map(notes.map(({ from, text }, at) => [from + text, at]));
  const placeOf = ({ from, text }: Note): number => order.get(from + text) ?? 0;
  for (; ; best.pop()) {
    const summary = { session, notes: best.toSorted((a, b) => placeOf(a) - placeOf(b)) };
    if (best.length === 0 || measure(writeSummary(summary)) <= budget) return summary;
  }
}

/** Markdown, in which each sentence is a JSON string and so cannot pass for a line of its own. */
export function writeSummary({ session, notes }: RunningSummary): string[] {
  const sections = NOTE_KINDS.flatMap((kind) => {
    const lines = notes.filter((note) => note.kind === kind).map((note) => lineOf(note, session));
    return lines.length > 0 ? [HEADINGS[kind], ...lines] : [];
  });
  return sections.length > 0 ? [titleOf(session), ...sections] : [];
}

/** The summary in a block that has come back. Lines that it does not know are passed over. */
export function readSummary(text: string): RunningSummary | null {
  const notes: Note[] = [];
  let session: string | null = null;
  let kind: NoteKind | undefined;
  for (const line of text.split('\n')) {
    session = stringIn(TITLE.exec(line)?.[1]) ?? session;
    if (line.startsWith('#')) kind = NOTE_KINDS.find((each) => HEADINGS[each] === line);
    const [, other, turn, name = '', quoted] = LINE.exec(line) ?? [];
    const [said, from] = [stringIn(quoted), PLAIN_NAME.test(name) ? name : stringIn(name)];
    if (session === null || kind === undefined || said === null || from === null) continue;
    const place = turn === undefined ? null : { session: stringIn(other) ?? session, turn: +turn };
    notes.push({ kind, text: said, from, place });
  }
  const turnOf = ({ place }: Note): number => place?.turn ?? Number.MAX_SAFE_INTEGER;
  return session === null ? null : { session, notes: notes.sort((a, b) => turnOf(a) - turnOf(b)) };
}

function titleOf(session: string): string {
  return `## Earlier in session ${JSON.stringify(session)} (a later [turn] overrules an earlier one)`;
}

function lineOf({ from, text, place }: Note, session: string): string {
  const other = place && place.session !== session ? `${JSON.stringify(place.session)} ` : '';
  const name = PLAIN_NAME.test(from) ? from : JSON.stringify(from);
  return `- ${place ? `[${other}${place.turn}] ` : ''}${name}: ${JSON.stringify(text)}`;
}

function stringIn(json: string | undefined): string | null {
  try {
    return json ? z.string().parse(JSON.parse(json)) : null;
  } catch {
    return null;
  }
}
