const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  `a an the this that these those some any each every all both either neither other another such
  i me my mine myself we us our ours you your yours he him his she her hers it its they them their
  theirs himself herself itself themselves ourselves yourself something anything someone anyone
  what which who whom whose when where why how whether
  am is are was were be been being do does did done doing have has had having
  will would shall should can could may might must not no
  of in on at to for from by with about as into onto over under up down out off than through
  during before after since until between among around across towards toward upon within
  and or but if so because while then there here also too very just ever still yet again
  many much more most please`.split(/\s+/),
);

/** Words with which a request is framed, and which its answer is unlikely to repeat. */
const FRAMING_WORDS: ReadonlySet<string> = new Set(
  `kind kinds type types sort sorts thing things likely probably currently
  remind remember recall tell told say said mention mentioned mentions describe described
  wondering conversation chat previous earlier know`.split(/\s+/),
);

export function isFunctionWord(word: string): boolean {
  return FUNCTION_WORDS.has(word);
}

export function isFramingWord(word: string): boolean {
  return FRAMING_WORDS.has(word);
}
