const POLITELY = String.raw`(?:i was wondering if you could|(?:can|could|would|will) you)(?: please| also)?`;
const REQUEST = String.raw`suggest|recommend|help(?: me| us)?(?: with)?|(?:remind|tell|show|give) (?:me|us)(?: of| about)?`;
const ADVICE = String.raw`(?:do you have |have you got )?(?:any|some) (?:suggestions|recommendations|advice|tips|ideas)(?: for| on| about)?`;
const FRAME = new RegExp(
  String.raw`\b(?:${POLITELY} (?:${REQUEST})(?: ${ADVICE})?|${ADVICE})\b`,
  'giu',
);
const WORDS = /[\p{L}\p{N}]{3,}/u;

/**
 * A request without its asking: "Can you suggest a tent?" is about tents. Left in, those words
 * would find every other request that was made in them.
 */
export function withoutRequestFrame(query: string): string {
  const rest = query.replace(FRAME, '').replace(/ {2,}/g, ' ').trim();
  return WORDS.test(rest) ? rest : query;
}
