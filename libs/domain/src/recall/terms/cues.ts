/** What the form of a text says about its worth as an answer, whatever the query. */
export interface Cues {
  /** It holds a question, so the next turn may be an answer. */
  readonly asks: boolean;
  /** It holds nothing but questions and short interjections. */
  readonly onlyAsks: boolean;
  readonly firstPerson: boolean;
  readonly mentionsTime: boolean;
  readonly mentionsNumber: boolean;
  /** It names or quotes something. A name after a comma is mostly the person addressed. */
  readonly mentionsName: boolean;
}

const QUESTION_MARK = /[?？؟]/;
const CLAUSE = /[^.!?？؟。！\n]+[?？؟]?/g;
const MIN_STATEMENT_LENGTH = 25;
const FIRST_PERSON = /\b(?:i|my|we|our|me)\b/i;
const TIME =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this|past) (?:night|morning|evening|week|weekend|month|year|spring|summer|autumn|fall|winter)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:days|weeks?|months?|years?)|january|february|march|april|in may|june|july|august|september|october|november|december|(?:19|20)\d\d)\b/i;
const NUMBER =
  /\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|hundred|thousand|dozen|once|twice|first|second|third)\b/i;
const NAME = /\p{Ll}(?<!\b(?:[Hh]i|[Hh]ey|[Hh]ello|[Tt]hanks|[Ww]ow|you)) ["“]?\p{Lu}\p{L}/u;

export function cuesOf(text: string): Cues {
  const asks = QUESTION_MARK.test(text);
  return {
    asks,
    onlyAsks: asks && !(text.match(CLAUSE) ?? []).some(isStatement),
    firstPerson: FIRST_PERSON.test(text),
    mentionsTime: TIME.test(text),
    mentionsNumber: NUMBER.test(text),
    mentionsName: NAME.test(text),
  };
}

function isStatement(clause: string): boolean {
  if (QUESTION_MARK.test(clause)) return false;
  return clause.length >= MIN_STATEMENT_LENGTH || FIRST_PERSON.test(clause);
}
