import type { NoteKind } from './note.js';

function anyOf(phrases: string): RegExp {
  const alternatives = phrases.trim().split(/\s*;\s*/);
  return new RegExp(String.raw`\b(?:${alternatives.join('|').replaceAll("'", "['’]")})\b`, 'i');
}

const GOAL = anyOf(`
  (?:goal|aim|objective|purpose|mission|task|plan|idea|point) (?:\\w+ ){0,3}?is; (?:my|our|the) (?:\\w+ )?(?:goal|objective|aim);
  (?:I|we)(?: \\w+ly)? (?:want|need|intend|hope|plan|aim|would like) to; (?:I|we)'d like to;
  (?:I'm|I am|we're|we are) (?:trying|planning|building|working on|organi[sz]ing|preparing|writing);
  help (?:me|us); your job is`);
const CONSTRAINT = anyOf(`
  must(?:n't)?; never(?! mind); always; cannot; can't(?! (?:wait|tell|believe|remember|see|find|say)); may not; should(?: not|n't); won't (?:accept|allow|do|go|pay);
  (?:has|have|needs?|got) to (?:be|stay|remain|keep|work|run|fit|have|support); (?:do not|don't) (?!(?:\\w+ly )?(?:know|think|mind|worry|see|remember|get|understand))\\w+;
  at (?:most|least|the latest|the earliest); (?:no|not) (?:\\w+ )?(?:more|less|fewer|later|earlier|longer|higher) than;
  only; avoid; make sure; ensure; required?; requirements?; constraints?; mandatory; forbidden; prohibited; banned;
  not (?:allowed|permitted|negotiable|an option); non-negotiable; off[- ]limits; under no circumstances; out of the question;
  limit(?:ed)?; ceiling; capp?(?:ed)?; max(?:imum)?; minimum; budget; deadline; allerg(?:ic|y|ies); intolerant; rule is`);
const FORBIDS: RegExp =
  /^(?:(?:and|also|but|please),? )*(?:no(?![,.!]| (?:problem|worries|thanks|idea))|nothing|nobody|keep|stay|stick)\b/i;
const DECISION = anyOf(`
  decided?; decision; agreed (?:to|on|that); settled (?:on|for); opted; chose(?:n)?; picked; ruled out; signed off; approved;
  (?<!-)(?:go|going|went|stick|sticking) with; let's (?:use|take|do|keep|drop|make|book|pick|move|skip|call);
  (?:we|I)(?:'ll| will|'re going to| are going to) (?:use|take|keep|drop|book|pick|switch|move);
  instead; switch(?:ed|ing)? to; changed? (?:\\w+ ){0,4}?to; change of plan; scratch that; correction; from now on`);
const OPEN = anyOf(`
  still (?:needs?|have to|has to|to|must|open|owes?|missing|waiting|outstanding|haven't|hasn't|don't|not|unclear);
  to-?dos?; TB[DC]; remind (?:me|us); (?:don't|do not) (?:let me )?forget to; remember to; yet to; (?:not|\\w+n't) (?:\\S+ ){0,10}?yet;
  open (?:items?|questions?|points?|issues?); action items?; next steps?; pending; outstanding; unresolved; undecided;
  remains? (?:to|open); left to do; follow[- ]up; (?:come|get|circle) back to; revisit; waiting (?:for|on|to); blocked (?:on|by);
  (?:need|have|ought) to (?:\\S+ ){1,10}?(?:later|tomorrow|afterwards|at some point); (?:someone|somebody) (?:has|needs) to`);
const FINISHED = anyOf(`
  done; finished; completed?; resolved; fixed; sorted; settled; closed; taken care of; no longer; already;
  (?:I|we)(?:'ve| have)?(?: now| just| finally)? (?:\\w+ed|sent|paid|bought|wrote|written|got|made)`);
const UNFINISHED = anyOf(
  `not; \\w+n't; never; still; yet; once; when; until; if; will; \\w+'ll; almost; nearly; half; need`,
);
const NUMBER_WORD = anyOf(`
  two; three; four; five; six; seven; eight; nine; ten; eleven; twelve; \\w{3,5}teen; twenty; thirty; forty; fifty;
  sixty; seventy; eighty; ninety; hundred; thousand; million; billion; dozen`);
const ASSENT: RegExp =
  /^(?:yes|yep|yeah|no|nope|agreed|deal|sure|do (?:it|that)|go (?:ahead|for it)|sounds good)\b/i;

/** What a sentence is for, by its wording. The first that fits wins, so "we must still ask" is open. */
export function noteKindOf(sentence: string): NoteKind {
  if (OPEN.test(sentence)) return 'open';
  if (!isQuestion(sentence) && (CONSTRAINT.test(sentence) || FORBIDS.test(sentence)))
    return 'constraint';
  if (!isQuestion(sentence) && DECISION.test(sentence)) return 'decision';
  if (GOAL.test(sentence)) return 'goal';
  return hasFigure(sentence) ? 'figure' : 'other';
}

/** What the items under a heading such as "Requirements:" are. */
export function kindUnder(heading: string): NoteKind | null {
  if (/\b(?:goals|objectives|aims)\b/i.test(heading)) return 'goal';
  if (/\b(?:rules|limits)\b/i.test(heading)) return 'constraint';
  if (/\bdecisions\b/i.test(heading)) return 'decision';
  if (/\b(?:to do|remaining|open)\b/i.test(heading)) return 'open';
  const kind = noteKindOf(heading);
  return kind === 'figure' || kind === 'other' ? null : kind;
}

export function hasFigure(sentence: string): boolean {
  return /\p{Nd}/u.test(sentence) || NUMBER_WORD.test(sentence);
}

export function isQuestion(sentence: string): boolean {
  return /[?？]$/.test(sentence);
}

export function isYesOrNo(sentence: string): boolean {
  return ASSENT.test(sentence);
}

export function reportsFinishing(sentence: string): boolean {
  return FINISHED.test(sentence) && !UNFINISHED.test(sentence) && !isQuestion(sentence);
}
