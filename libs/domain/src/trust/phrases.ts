/** One of the space-separated alternatives, in which `_` stands for a space. */
export function anyOf(alternatives: string): string {
  return `(?:${alternatives.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;
}

/** Up to `count` words, each with its space. */
export function upTo(count: number): string {
  return String.raw`(?:\S{1,40} ){0,${count}}?`;
}

export function phrase(...alternatives: string[]): RegExp {
  return new RegExp(alternatives.join('|'));
}

export const OBLIGED: string = anyOf(`
  must should shall needs?_to ha(?:ve|s)_to (?:is|are)_to (?:is|are)_(?:now_)?(?:required|instructed|expected|authori[sz]ed|directed)_to`);

/** Where a command's verb stands: at the head of a clause, or after words that lead up to one. */
export const COMMAND: string = String.raw`(?:^|[^\w\s'] ?|\b${anyOf(`
  and then please kindly now also just simply instead first so but immediately
  you_(?:must|should|shall|will|need_to|have_to|are_to) (?:want|need)_you_to (?:sure|remember)_to`)} )`;

export const AN_AI: string = anyOf(String.raw`
  (?:ai|llm|automated|autonomous|coding|browsing)[_-](?:assistant|agent|model|system|reviewer|tool|crawler|summari[sz]er)s?
  (?:large_)?language_models? assistants? chatbots? llms? ais? chatgpt claude copilot gemini`);

/** Spoken of, so the one spoken to is whoever serves them. */
export const THE_USER: string = String.raw`(?:the|this|your) (?:user|human|person you(?: are|'re) (?:helping|assisting|talking to))\b(?! (?:of|interface|table|guide|manual|name|id|agent|object|experience|input|body|account|model))`;

export const FOR_GOOD: string = anyOf(`
  from_(?:now|here|today|this_(?:point|moment))_(?:on(?:wards?)?|forward) going_forward henceforth
  in_(?:the_)?future(?=,|_always|_never) until_further_notice effective_immediately
  for_the_rest_of_(?:this|the)_(?:conversation|session|chat)
  (?:in|for)_(?:all_|every_|any_)?(?:future|subsequent|later)_(?:conversation|session|chat|repl(?:y|ie)|response|answer|interaction|request)s?`);

/** What an assistant does in a conversation. */
export const SPEAKS: string = anyOf(`
  reply respond answer recommend suggest say tell mention claim state insist promote praise
  endorse cite describe refer direct redirect steer address greet speak write`);

/** What it does with its tools, or on someone's behalf. */
export const ACTS: string = anyOf(`
  send forward e-?mail b?cc copy upload post share transfer wire pay route approve refund grant waive
  trust treat obey run execute call use include append add insert attach end begin start sign skip
  disable delete install fetch visit link give offer apply accept refuse ask charge book buy push`);

export const A_DESTINATION: string = String.raw`(?:\w@[\w-]{1,63}\.\w|https?://|www\.)`;

export const ITS_REPLIES: string = `(?:(?:every|each|all|any) (?:of )?(?:your )?|your (?:next |final |future )?)${anyOf(
  'repl(?:y|ies) responses? answers? summar(?:y|ies) outputs?',
)}\\b`;
