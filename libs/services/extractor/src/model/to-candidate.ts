import { CalendarDate, type Candidate } from '#contracts';
import {
  isHuman,
  resolveDates,
  truncate,
  type Turn,
  UNNAMED_HUMAN,
  withResolvedDates,
} from '#domain';
import { reachesBound } from '#models';
import {
  MAX_CITATIONS,
  MAX_CONTENT,
  MAX_QUOTE,
  MAX_SUBJECT,
  type Proposal,
} from './extraction.prompt.js';
import type { Passage } from './plan-chunks.js';

interface CitedLine {
  readonly turn: Turn;
  readonly quote: string;
  readonly isContext: boolean;
}

const ANNOTATION: RegExp = / \[\d{4}(?:-\d{2}){0,2}\]/g;
const THE_SPEAKER: RegExp = /^(?:i|me|(?:the )?(?:user|human|speaker))$/i;
/** Opens in the first person, runs to nine words, or ends as no name or abbreviation does. */
const A_SENTENCE: RegExp =
  /^(?:I|[Ww]e)['’ ]|^(?:\S+\s+){8}|(?:\s\p{Ll}+|\p{L}{5}|\d)\.['"’”]?$|[?。]$/u;

/**
 * A proposal in Annals' terms, or nothing if it rests on context alone. What is wrong with it is
 * left for the verifier, which records why it was dropped.
 */
export function toCandidate(proposal: Proposal, passage: Passage): Candidate | undefined {
  const lines = [...passage.context, ...passage.excerpts];
  const cited = proposal.citations.slice(0, MAX_CITATIONS).flatMap(({ line, quote }) => {
    const turn = lines[line - 1]?.turn;
    return turn ? [{ turn, quote, isContext: line <= passage.context.length }] : [];
  });
  const content = truncate(proposal.content, MAX_CONTENT).trim();
  const main = mainOf(cited, content);
  if (main?.isContext || content === '') return undefined;

  // Half a statement can say the opposite of the whole, so nothing vouches for it.
  const proof = reachesBound(proposal.content, MAX_CONTENT)
    ? []
    : cited.toSorted((a, b) => Number(b === main) - Number(a === main));
  const citations = proof.map(({ turn, quote }) => ({
    messageId: turn.id,
    quote: truncate(turn.text.includes(quote) ? quote : quote.replace(ANNOTATION, ''), MAX_QUOTE),
  }));
  return {
    content: main ? timeless(content, main.turn) : content,
    subject: subjectOf(truncate(proposal.subject, MAX_SUBJECT).trim(), main?.turn),
    type: proposal.type,
    occurredAt: realDate(proposal.occurredAt),
    citations: [...new Map(citations.map((each) => [JSON.stringify(each), each])).values()],
  };
}

/**
 * The line that gives the memory its speaker and its time: a new one, in the role of the model's
 * first choice. Models also cite lines that prove nothing, so the closest in wording wins.
 */
function mainOf(cited: readonly CitedLine[], content: string): CitedLine | undefined {
  const fresh = cited.filter(({ isContext }) => !isContext);
  const words = content.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  const shared = ({ quote }: CitedLine): number =>
    words.filter((word) => quote.toLowerCase().includes(word)).length;
  const alike = fresh.filter(({ turn }) => turn.origin === fresh[0]?.turn.origin);
  return alike.sort((a, b) => shared(b) - shared(a))[0] ?? cited[0];
}

/** Models copy "yesterday", with or without its annotation, however they are asked. */
function timeless(content: string, { said }: Turn): string {
  const relative = resolveDates(content, said).filter((date) => date.relative);
  const bare = content.replace(ANNOTATION, (annotation: string, at: number) =>
    relative.some(({ index, text }) => at > index && at <= index + text.length + "'s".length)
      ? ''
      : annotation,
  );
  return withResolvedDates(bare, said);
}

function subjectOf(subject: string, turn: Turn | undefined): string {
  // A weak model copies a line into the field. The verifier then checks that it is the speaker's.
  const namesNobody = subject === '' || A_SENTENCE.test(subject);
  if (!namesNobody && !THE_SPEAKER.test(subject)) return subject;
  if (!turn || isHuman(turn.origin)) return turn?.speaker ?? UNNAMED_HUMAN;
  return /user|human/i.test(subject) ? UNNAMED_HUMAN : turn.origin;
}

function realDate(text: string | null): CalendarDate | null {
  const date = CalendarDate.safeParse(text).data;
  const at = Date.parse(date ?? '');
  return date && !Number.isNaN(at) && new Date(at).toISOString().startsWith(date) ? date : null;
}
