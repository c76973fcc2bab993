/**
 * The form of the answer that a question calls for: a date, the time since something, the time
 * between two things, how long something lasted, or some other number.
 */
export type Wanted = 'date' | 'elapsed' | 'gap' | 'duration' | 'number';

export interface Intent {
  readonly wants: Wanted | null;
  /** Its answer is the name of a person, a place or a work. */
  readonly wantsName: boolean;
  /** Its answer is a list or a count, whose items may each have been told at another time. */
  readonly wantsSeveral: boolean;
  /** It asks what the assistant said or did. */
  readonly asksAssistant: boolean;
  /** It asks about a thing and not about the asker, so the assistant or a tool may well have the answer. */
  readonly impersonal: boolean;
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
const NAME =
  /\b(?:where|whom?|which|names?|named|called|titles?)\b|\bwhat (?:\p{L}{1,20} )?(?:cit(?:y|ies)|towns?|countr(?:y|ies)|states?|regions?|places?|compan(?:y|ies)|brands?|books?|films?|movies?|songs?)\b/iu;
const SEVERAL =
  /\b(?:what|which)(?: \p{L}{1,20}){0,3} (?:\p{L}{2,20}(?<![siu])s|people|children) (?:has|have|had|does|do|did|are|were)\b|\b(?:what|which|who) (?:are|were)\b|^(?:what|where|who) ha(?:s|ve)\b|\bhow (?:many|often)\b|^list\b|\b(?:both|all (?:the|my|our|of)|in total|altogether)\b/iu;
const ASSISTANT_ACTED =
  /\b(?:(?:did|had|have) (?:you|the (?:assistant|agent))|(?<!\b(?:do|can|could|would|will|should|if) )(?:you|the (?:assistant|agent))(?: had| have| once| also)? (?:\p{L}{2,20}(?<!e)ed|said|told|gave|wrote|made|found|sent|ran|built|chose|came up)|your (?:\p{L}{1,20} )?(?:answer|reply|response|advice|suggestion|recommendation|explanation)s?|we (?:discussed|talked|decided|agreed)|our (?:\p{L}{1,20} )?(?:conversation|chat|discussion))\b/iu;
const FIRST_PERSON = /\b(?:i|me|my|mine|we|our|user)\b/i;
/** Whose words are wanted shows in what follows it. */
const REMIND_ME = /\b(?:remind|tell|show|give) (?:me|us)\b/i;
/** Advice is for the asker, whether or not they say so. */
const WANTS_ADVICE = /\b(?:suggest(?:ions)?|recommend(?:ations)?|advice|tips|ideas)\b/i;
const LOOKS_BACK =
  /\b(?:first|before|previous(?:ly)?|former(?:ly)?|original(?:ly)?|initial(?:ly)?|earlie(?:r|st)|used? to)\b/i;

export function intentOf(query: string): Intent {
  return {
    wants: wantedBy(query),
    wantsName: NAME.test(query),
    wantsSeveral: SEVERAL.test(query) && !HOW_MUCH_TIME.test(query),
    asksAssistant: ASSISTANT_ACTED.test(query),
    impersonal:
      !WANTS_ADVICE.test(query) && !FIRST_PERSON.test(query.split(REMIND_ME).at(-1) ?? ''),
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
