const lines = (text: string) => text.split(/\s*[|\n]\s*/).filter(Boolean);

export interface Routine {
  /** What a fact about it must say. */
  readonly shows: RegExp;
  /** Sunday is 0. A number above 6 is a day of the month. */
  readonly on: number;
  readonly tellings: readonly string[];
}

const routine = (shows: RegExp, on: number, text: string) => ({ shows, on, tellings: lines(text) });

// prettier-ignore
export const ROUTINES: readonly Routine[] = [
  routine(/swim.*every week/i, 2, `I went swimming this morning. | Went for a swim today, the water was freezing.
    I swam {count}0 lengths today. | I went swimming after work today. | Just got back from swimming. | I had a good swim this morning.`),
  routine(/choir.*every week/i, 4, `I went to choir practice tonight. | We had choir rehearsal this evening.
    I was at choir tonight. | I went to choir today. | Choir ran late tonight. | I attended choir practice this evening.`),
  routine(/(mum|mother).*every week/i, 0, `I called my mum today. | I rang my mum this afternoon.
    I called my mum this evening, she's fine. | Had a long call with my mum today. | I phoned my mother today. | I called my mother this morning.`),
  routine(/squash.*every week/i, 6, `I played squash with {friend} today. | Played squash this morning and lost.
    I had a squash match today. | I played squash this afternoon. | We played squash today. | I had a game of squash with {friend} today.`),
  routine(/book club.*every month/i, 15, `I went to book club tonight. | We had book club this evening.
    I was at book club today. | I went to my book club this evening.`),
];

/** What happens once, and matters little a month later. */
export const DIARY = lines(`I cooked {dish} {when}. | I had {dish} with {friend} {when}.
  I bought a {thing} {when}. | I went to {place} with {friend} {when}. | I watched {film} {when}.
  My {thing} broke {when}. | I finished {paper} {when}. | {friend} lent me a {thing} {when}.
  I spent {count} hours on {paper} {when}. | I ran into {friend} at {place} {when}.
  {colleague} reviewed {paper} {when}. | We made {dish} {when} and it was lovely.
  I listened to a podcast about {subject} {when}. | I returned the {thing} {when}, it was faulty.
  {friend} recommended {film} to me {when}. | Took {count} photos at {place} {when}.
  I paid {bill} {when}. | I had a meeting with {colleague} about {paper} {when}.
  I read an article on {subject} {when}. | {friend} and I saw {film} {when}.`);

export const TASKS =
  lines(`Remind me to pay {bill} {due}. | I need to send {paper} to {colleague} {due}.
  I have to return the {thing} {due}. | Don't let me forget to call {friend} {due}.
  I must finish {paper} {due}. | Remind me to order a {thing} {due}.`);

export const CHATTER = lines(`Can you explain {subject} in simple terms? | Thanks, that helps.
  How do I make {dish}? | Good morning! | What should I look for in a {thing}? | Haha, fair enough.
  Is {film} worth watching? | Ugh, I'm so tired today. | Give me {count} tips for {paper}.
  OK, makes sense. | What's a good way to learn about {subject}? | Could you shorten that a bit?
  Is {place} a good idea if it rains? | Never mind. | What goes well with {dish}? | Right, got it.
  Write a polite note to {colleague} about {paper}. | It's pouring outside. | Hmm, I'm not sure.
  Why do people find {subject} confusing? | That's all for now. | Can you give me another example?`);

export const ANSWERS =
  lines(`Sure. The short version is to start with the basics and build from there.
  Good question. It depends on what matters most to you, so here are two ways to look at it.
  Of course. Here is a first draft that you can adjust. | Happy to help. Tell me if you want more detail.
  There are a few options, and the simplest is usually the best place to begin. | Here is a quick overview.`);

export const REPLIES = lines(`Got it. | Thanks for telling me. | Noted. | That sounds good.
  I see. Anything else on your mind? | Understood. | Good to know. | All right.`);
