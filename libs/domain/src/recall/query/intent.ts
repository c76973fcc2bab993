/**
 * The form of the answer that a question calls for: a date, the time since something, the time
 * between two things, how long something lasted, or some other number.
 */
export type Wanted = 'date' | 'elapsed' | 'gap' | 'duration' | 'number';

export interface Intent {
  readonly wants: Wanted | null;
  /** It asks what the assistant said or did. */
  readonly asksAssistant: boolean;
  readonly firstPerson: boolean;
  /** It asks how things were, so that newer is not better. */
  readonly looksBack: boolean;
}

const HOW_MUCH_TIME = /\bhow (?:long|much time|many (?:days|weeks|months|years))\b/i;
const ELAPSED = /\b(?:ago|since)\b/i;
const GAP = /\b(?:between|before|after|apart)\b/i;
const DATE =
  /(?:^|[,.?!] )(?:since |around |about )?when (?:did|do|does|is|are|am|was|were|will|has|have)\b|\b(?:what|which) (?:date|day|month|year)\b/i;
const NUMBER = /\bhow (?:many|much|old|often|far)\b/i;
const ASSISTANT_ACTED =
  /\b(?:(?:did|had|have) (?:you|the (?:assistant|agent))|(?<!\b(?:do|can|could|would|will|should|if) )(?:you|the (?:assistant|agent))(?: had| have| once| also)? (?:\p{L}{2,20}(?<!e)ed|said|told|gave|wrote|made|found|sent|ran|built|chose|came up)|your (?:\p{L}{1,20} )?(?:answer|reply|response|advice|suggestion|recommendation|explanation)s?|we (?:discussed|talked|decided|agreed)|our (?:\p{L}{1,20} )?(?:conversation|chat|discussion))\b/iu;
const FIRST_PERSON = /\b(?:i|me|my|mine|we|our|user)\b/i;
const LOOKS_BACK =
  /\b(?:first|before|previous(?:ly)?|former(?:ly)?|original(?:ly)?|initial(?:ly)?|earlie(?:r|st)|used? to)\b/i;

export function intentOf(query: string): Intent {
  return {
    wants: wantedBy(query),
    asksAssistant: ASSISTANT_ACTED.test(query),
    firstPerson: FIRST_PERSON.test(query),
    looksBack: LOOKS_BACK.test(query),
  };
}

function wantedBy(query: string): Wanted | null {
  if (HOW_MUCH_TIME.test(query)) {
    if (ELAPSED.test(query)) return 'elapsed';
    return GAP.test(query) ? 'gap' : 'duration';
  }
  if (DATE.test(query)) return 'date';
  return NUMBER.test(query) ? 'number' : null;
}
