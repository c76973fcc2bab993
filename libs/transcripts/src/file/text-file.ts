import { stripVTControlCharacters } from 'node:util';
import { TranscriptError } from '../transcript.js';
import { linesOf, type Text } from './decode-text.js';
import { type Entry, type FileOptions, NoConversationError } from './entry.js';
import { readRows, roleOf, type Row } from './rows.js';
import { dayOf, type Opening, openingOf } from './text-line.js';
import { hasDate } from './written-time.js';

const FENCE = /^\s*```/;
const NAME_LIKE =
  /^(?:[\p{L}@][\p{L}\p{M}\p{N}_.'’@-]*|(?:[\p{Lu}\p{Lo}][\p{L}\p{M}.'’-]* )(?:\p{Ll}{2,3} ){0,2}(?:[\p{Lu}\p{Lo}\p{N}(][\p{L}\p{M}\p{N}.'’)-]* ?){1,3})$/u;
/** What people write before a colon in the middle of a message, or above a transcript. */
const HEADING =
  /^(?:notes?|nb|p\.?s\.?|edit|update|warning|tip|example|summary|step|option|todo|subject|title|topic|date|time|location|participants|attendees|agenda|source|from|to|cc|re|error|usage|https?|mailto)(?: \d+)?$/i;
const MEDIA =
  /^(?:<Media omitted>|<attached: [^>]*>|(?:image|video|audio|sticker|GIF|document) omitted|This message was deleted\.?|You deleted this message\.?|Messages and calls are end-to-end encrypted\..*)$/;
const MOST_LABELS: number = 10_000;

interface Layout {
  /** Where messages begin with a time, a line without one never begins a message. */
  readonly isTimed: boolean;
  readonly hasFences: boolean;
  readonly speakers: ReadonlySet<string>;
}

/** Without the colours of a terminal that it was saved from. */
async function* plainLines(text: Text): AsyncGenerator<{ line: string; number: number }> {
  for await (const { line, number } of linesOf(text))
    yield { line: stripVTControlCharacters(line).trimEnd(), number };
}

async function layoutOf(text: Text, options: FileOptions): Promise<Layout> {
  const [timed, bare] = [new Map<string, number>(), new Map<string, number>()];
  let [lines, fences] = [0, 0];
  let first: Opening | undefined;
  let above = 0;
  for await (const { line } of plainLines(text)) {
    if (line.trim() !== '') lines++;
    if (FENCE.test(line)) fences++;
    const opening = openingOf(line);
    if (!opening?.name || (!opening.time && HEADING.test(opening.name) && !options.speakers))
      continue;
    if (!first && (opening.time || NAME_LIKE.test(opening.name)))
      [first, above] = [opening, lines - 1];
    const counts = opening.time ? timed : bare;
    if (counts.size < MOST_LABELS || counts.has(opening.name))
      counts.set(opening.name, (counts.get(opening.name) ?? 0) + 1);
  }
  const sum = (counts: Map<string, number>): number =>
    [...counts.values()].reduce((a, b) => a + b, 0);
  const isTimed = Boolean(first?.time) || sum(timed) > sum(bare);
  const speakers =
    options.speakers ?? (isTimed ? [...timed.keys()] : likelySpeakers(bare, options));
  const turns = speakers.reduce(
    (all, name) => all + (timed.get(name) ?? 0) + (bare.get(name) ?? 0),
    0,
  );
  const hasRoles = speakers.some((name) => roleOf(name, options, false));
  const isDoubtful = !isTimed && !hasRoles && turns <= speakers.length && turns * 2 < lines;
  if (turns === 0 || (options.isFound && isDoubtful)) {
    throw new NoConversationError(
      'file',
      'is not JSON, CSV with a header, or a transcript whose messages begin with "Name: ".',
    );
  }
  options.note?.(
    `Speakers: ${speakers.slice(0, 20).join(', ')}${speakers.length > 20 ? ' and more' : ''}.`,
  );
  if (above > 0)
    options.note?.(`Lines above the first speaker, which are nobody's words: ${above}.`);
  return { isTimed, hasFences: !isTimed && fences % 2 === 0, speakers: new Set(speakers) };
}

/** Between a user and an assistant, any other label is a heading within a message. */
function likelySpeakers(counts: ReadonlyMap<string, number>, options: FileOptions): string[] {
  const labels = [...counts.keys()];
  const hasUser = labels.some((label) => roleOf(label, options, false) === 'user');
  const roles = labels.filter((label) => roleOf(label, options, hasUser));
  if (hasUser && roles.some((label) => roleOf(label, options, true) === 'assistant')) return roles;
  const names = labels.filter((label) => NAME_LIKE.test(label));
  const isLower = (label: string): boolean => /^\p{Ll}/u.test(label);
  const hasHandles = names.slice(0, 1).some(isLower);
  return names.filter(
    (name) => hasHandles || !isLower(name) || roles.includes(name) || (counts.get(name) ?? 0) > 1,
  );
}

async function* rowsOf(text: Text, layout: Layout): AsyncGenerator<Row> {
  let open: Row | undefined;
  let [day, isFenced, isAfterBlank] = ['', false, true];
  const closed = (row: Row): Row => ({ ...row, text: row.text.trim().replace(MEDIA, '') });
  for await (const { line, number } of plainLines(text)) {
    const place = `line ${number}`;
    const isSetOff: boolean =
      (isAfterBlank && day !== '') || !open || /^[-–—=]{2}/.test(line) || layout.isTimed;
    isAfterBlank = line.trim() === '';
    if (layout.hasFences && FENCE.test(line)) isFenced = !isFenced;
    const newDay = isSetOff && !isFenced ? dayOf(line) : null;
    const opening = isFenced || newDay ? null : openingOf(line);
    // Where each message has its own date, a date alone on a line is part of the message.
    if (newDay && (day !== '' || !open?.time || !hasDate(open.time))) {
      day = newDay;
      continue;
    }
    const isTurn =
      opening && layout.speakers.has(opening.name) && (opening.time || !layout.isTimed);
    const isNotice = layout.isTimed && opening?.name === '' && isStampedLike(opening, open, line);
    if (!opening || (!isTurn && !isNotice && open)) {
      if (open) open = { ...open, text: `${open.text}\n${line}` };
      else if (!isAfterBlank) yield { place, text: '' };
      if (open && open.text.length > 2 ** 26)
        throw new TranscriptError(
          open.place,
          'begins a message that never ends. Check --speakers.',
        );
      continue;
    }
    if (open) yield closed(open);
    open = undefined;
    const { time, name } = opening;
    const whole =
      time && hasDate(time) ? time : `${time ? day.replace(/,? \d\d?:.*/, '') : day} ${time}`;
    if (isTurn) open = { place, name, time: whole.trim(), text: opening.text };
    else yield { place, text: '' };
  }
  if (open) yield closed(open);
}

/** "10:30 suits me" goes on with a message, where "[10:30] Bo joined" is the program's notice. */
function isStampedLike({ time }: Opening, open: Row | undefined, line: string): boolean {
  return !open || /^\W?[[(]/.test(line) || (hasDate(time) && time.includes(':'));
}

export async function* readTextFile(text: Text, options: FileOptions): AsyncGenerator<Entry> {
  const layout = await layoutOf(text, options);
  yield* readRows(() => rowsOf(text, layout), options);
}
