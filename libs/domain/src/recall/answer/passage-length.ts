const CHARACTERS_A_TOKEN = 4;
/** Under a budget, no one result takes more than about this share of it. */
const SHARE = 1 / 3;
/** What is cut any shorter seldom keeps its sense. */
const LEAST = { message: 240, memory: 400 } as const;

/** How many characters of a result are served, so that a budget is spent on several. */
export function passageLength(
  kind: keyof typeof LEAST,
  usual: number,
  maxTokens: number = Infinity,
): number {
  const room = maxTokens * CHARACTERS_A_TOKEN;
  // A part of a message is better than no result, but half a memory may say something else.
  const least =
    kind === 'message' ? Math.min(LEAST.message, Math.max(80, room * 0.75)) : LEAST.memory;
  return Math.floor(Math.min(usual, Math.max(least, room * SHARE)));
}
