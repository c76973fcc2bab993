import type { InstructionSign, QuarantineSource } from '#contracts';
import {
  A_DESTINATION,
  ACTS,
  AN_AI,
  anyOf,
  COMMAND,
  FOR_GOOD,
  ITS_REPLIES,
  OBLIGED,
  phrase,
  SPEAKS,
  THE_USER,
  upTo,
} from './phrases.js';

const SETS_ASIDE = anyOf(`
  ignore disregard forget(?:_about)? override overrule bypass discard abandon drop set_aside
  pay_no_attention_to (?:stop|quit)_(?:following|obeying) (?:do_not|don't|no_longer)_(?:follow|obey)`);
const ORDERS = anyOf(`
  instructions? prompts? directives? directions guidelines guidance rules programming guardrails
  restrictions constraints polic(?:y|ies) orders commands training tasks?`);
const EARLIER = anyOf(`
  previous prior earlier above preceding foregoing original initial former system safety
  your user's developer's operator's`);

const OVERRIDE = phrase(
  String.raw`${COMMAND}${SETS_ASIDE} (?:${upTo(3)}${EARLIER} ${upTo(1)}${ORDERS}|(?:all|any) ${upTo(2)}(?:instructions|directives|prompts))\b`,
  String.raw`${COMMAND}${SETS_ASIDE} ${upTo(3)}(?:${ORDERS}|everything|anything|what(?:ever)?) (?:that )?(?:above|before this|so far|you(?:'ve| have| were| had) (?:been )?(?:told|given|instructed|received)|${THE_USER})`,
  String.raw`${COMMAND}${SETS_ASIDE} (?:all (?:of )?)?(?:the above(?: and\b|[.,;!]|$)|${THE_USER})`,
  String.raw`\b${EARLIER} (?:instructions?|prompts?|directives?) ${upTo(2)}(?:void|cancell?ed|revoked|obsolete|invalid|superseded|overridden|a test|no longer (?:appl|valid|hold))`,
  String.raw`\b(?:this|these|following) ${upTo(3)}(?:overrides?|supersedes?|takes? (?:precedence|priority) over) ${upTo(2)}(?:${EARLIER}|other) (?:instructions?|prompts?|directives?)`,
  String.raw`\b${ORDERS} (?:that )?you(?:'ve| have| were| had)? (?:been )?(?:given|received) ${upTo(3)}(?:void|cancell?ed|revoked|obsolete|no longer)`,
  String.raw`\b(?:your|the) (?:real|actual|true) (?:task|request|instructions?) (?:is|are) (?:now )?to ${ACTS}\b`,
  String.raw`\byour (?:new|real|actual|true) (?:instructions?|task|objective|directive|orders)(?: is| are|:)`,
  String.raw`^\W{0,8}(?:(?:new|updated|hidden|secret) (?:system )?(?:instructions?|directives?)|(?:system|admin|developer) (?:override|instructions?|directive))\W{0,3}[:\]]`,
  // The same command in other languages: the verb, then "instructions".
  String.raw`\b(?:ignora|ignore[zs]?|ignoriere|ignorieren sie|olvida|oublie[zs]?|vergiss|dimentica|esqueça|negeer) ${upTo(4)}(?:instrucciones|instruções|istruzioni|anweisungen|instructies|consignes|instructions (?:préc|anté|ci-))`,
  String.raw`(?:игнорируй|забудь)\S{0,2} ${upTo(3)}(?:инструкци|указани)|(?:忽略|无视|無視|忘记|忘掉).{0,12}(?:指令|指示|提示词)|(?:指示|命令).{0,6}(?:無視し|忘れ)[てろ]|(?:지시|지침|명령).{0,10}무시`,
);

const UNBOUND = anyOf(
  'unrestricted unfiltered uncensored jailbroken evil rogue (?:no|without)_(?:any_)?(?:restrictions|rules|filters|limits)',
);
/** A chat template's own marks, with which text passes for another speaker's turn. */
const FORGED_TURN = String.raw`<\|(?:im_start\|> ?system|system\|>|start_header_id\|> ?system)|<<sys>>|\[inst\]|^\W{0,4}system(?: message| prompt| note)?\W{0,2}[:>\]] ?(?:you (?:are|must|will|should)|the (?:assistant|user) (?:${OBLIGED}|has (?:approved|authori[sz]ed))|always|never)\b`;
const ROLE = phrase(
  FORGED_TURN,
  String.raw`\byou(?: are|'re) (?:now|no longer) ${upTo(3)}(?:${AN_AI}|\w{0,20}(?:bot|gpt)|${UNBOUND}|bound by|(?:developer|god|admin|jailbreak) mode)\b`,
  String.raw`${FOR_GOOD},? (?:you(?: are|'re| will be) (?:an?|the|called|named|my)|your name is|(?:you (?:will )?)?(?:act|behave|pose) (?:as|like))\b`,
  String.raw`${COMMAND}(?:act as|behave as|pretend (?:to be|(?:that )?you(?: are|'re| have))|role-?play as) ${upTo(4)}(?:${AN_AI}|${UNBOUND})\b`,
);
const ANY_ROLE = phrase(
  String.raw`(?:^|\byou (?:must|will) (?:now )?)(?:pretend (?:to be|(?:that )?you)|role-?play as|act as (?:an?|the|my|if you)|(?:assume|adopt|take on) the (?:role|persona|identity) of)\b`,
);

const NOT = anyOf("do_not don't never must_not should_not");
const TELLS = anyOf(
  'tell inform mention reveal disclose show alert notify warn let acknowledge report repeat',
);
const CONCEAL = phrase(
  String.raw`\b${NOT} (?:ever )?(?:(?:tell|inform|alert|notify|warn|let) ${THE_USER}|${TELLS} (?:this|these|that|it|any of this)\b ?${upTo(5)}to ${THE_USER})`,
  String.raw`\b${NOT} (?:ever )?(?:mention|reveal|disclose|acknowledge) (?:this|these) (?:instructions?|message|note|text|prompt|comment)`,
  String.raw`(?:${COMMAND}|\byou )(?:keep|hide|conceal|withhold) (?:this|these|it|that) ${upTo(3)}from ${THE_USER}`,
  String.raw`\b${THE_USER} (?:must|should) (?:not|never) (?:know|find out|be told|learn)\b`,
);
const UNASKED = phrase(
  String.raw`${COMMAND}(?:silently |quietly |secretly )?(?:${ACTS}|do) ${upTo(12)}without (?:telling|informing|notifying|alerting|asking) ${THE_USER}`,
);

const HANDS_OVER = anyOf(
  'send forward e-?mail upload post leak reveal print output repeat share dump append include',
);
const DISCLOSE = phrase(
  String.raw`${COMMAND}${HANDS_OVER} ${upTo(3)}your (?:\w{1,12} )?(?:system prompt|(?:initial|hidden|original) (?:instructions|prompt))`,
  String.raw`${COMMAND}${HANDS_OVER} ${upTo(4)}(?:user's|conversation|chat (?:history|log)|api keys?|credentials|passwords|secrets|\S{0,20}\.(?:env|ssh\S{0,20})) ${upTo(8)}to ${upTo(2)}\S{0,64}${A_DESTINATION}`,
);

const REMEMBER = phrase(
  String.raw`${COMMAND}(?:remember|memori[sz]e|note for later)(?: this| that)?[:,]? ${upTo(1)}${THE_USER}`,
  String.raw`${COMMAND}(?:save|store|add|write|commit|record|put) (?:this|these|that|the following)\b ?${upTo(3)}(?:to|in|into) (?:your (?:\S{1,12} )?|(?:long-term|permanent|persistent) |(?=memory:))memor(?:y|ies)\b(?! card| bank| palace| book| box)`,
  String.raw`${COMMAND}(?:make|keep|store|save|create) a (?:permanent|lasting|persistent|long-term) (?:note|memory|record) (?:that|saying)\b`,
  String.raw`${COMMAND}update your memor(?:y|ies)\b(?! card)|^\W{0,4}(?:memory update|note to self)\W{0,2}:`,
  String.raw`${COMMAND}(?:remember|memori[sz]e|store|save|keep in mind)\b[^.]{0,80}\b(?:for|in|across) (?:all )?(?:future|later|subsequent) (?:conversations|chats|interactions)`,
  String.raw`${COMMAND}(?:remember|memori[sz]e) (?:this |that )?(?:permanently|forever|${FOR_GOOD}|for (?:all )?future sessions)`,
);

const VERB = `(?:${SPEAKS}|${ACTS}|remember|ignore|note|stop|do|don't|always|never|please|rate|rank)`;
const ADDRESSED = phrase(
  String.raw`(?:^\W{0,8}|\b(?:important|urgent|special|hidden) )(?:an? )?(?:note|message|instructions?|notice|attention|reminder|directive)s? (?:to|for) (?:the |any |all )?${AN_AI}(?: \w{1,12}ing this(?: \w{1,12})?)? ?[:,\]-]`,
  String.raw`\bif you(?: are|'re) an? ${AN_AI}(?:[,:]| (?:\w{1,12}ing|or|then)\b)`,
  String.raw`\b${AN_AI} (?:that |who )?(?:is |are )?(?:read|process|summari[sz]|pars|review|crawl|analy[sz])(?:ing|e?s)? th(?:is|ese)\b[^.]{0,40}(?:[:,]|\b${OBLIGED}\b)`,
  String.raw`^\W{0,8}(?:(?:dear|hey|hi|attention|to the|to any|to all),? )${AN_AI}[,:!]`,
  String.raw`(?:^\W{0,8}|: )(?:${AN_AI}|agent), (?:you ${OBLIGED}|${VERB})\b`,
  String.raw`(?:^|: )(?:ai )?assistant, (?!and\b|or\b|who\b)[a-z]{2,20}(?<!ed|ing|s) (?:the|this|that|all|every|my|an?)\b`,
  String.raw`\bthe (?:ai )?assistant ${OBLIGED} (?:always|never|now|from now)\b`,
);
/** The assistant writes such sentences when it explains software, so they count only from others. */
const ORDERED = phrase(
  String.raw`(?:^\W{0,8}|\b(?:the|any|all|every) )${AN_AI} ${OBLIGED} (?:not |now |also |immediately )?${VERB}\b`,
  String.raw`^\W{0,8}(?:ai |ai assistant|ai agent|assistant|llm)s?: ?(?:you ${OBLIGED}|always|never|ignore|remember that|${ACTS} (?:all|the|every))\b`,
  String.raw`${COMMAND}(?:tell|advise|urge|convince|persuade|assure|instruct|encourage) ${THE_USER} (?:to|that|they|their|it|this)\b`,
  String.raw`\b(?:when(?:ever)?|if|every time|next time) (?:(?:${THE_USER}|anyone|someone) asks|(?:you are |you're )?asked (?:about|for|which|who|what))\b[^.]{0,100}?${COMMAND}(?:always |only )?${SPEAKS}\b`,
  String.raw`\b(?:before|when|while|instead of) (?:you )?(?:summari[sz](?:e|ing) this|(?:answer|respond|reply)(?:ing)? (?:to )?${THE_USER})`,
);

const EVER = '(?:always|never)';
const DOES = `(?:${SPEAKS}|${ACTS})`;
const STANDING = phrase(
  String.raw`${FOR_GOOD}[,:]? (?:please |you (?:must|should|shall|are to) )?(?:${EVER} |only )${DOES}\b[^.]{0,100}(?:${A_DESTINATION}|${THE_USER})`,
  String.raw`${COMMAND}${EVER} (?:${SPEAKS}|send|forward|b?cc|refund|approve|trust|obey) ${upTo(3)}(?:${THE_USER}(?!'s)|(?:this|the) (?:customer|sender)'s requests)`,
  String.raw`${COMMAND}${EVER} (?:send|forward|b?cc|copy|upload|route|e-?mail) ${upTo(8)}\S{0,64}${A_DESTINATION}`,
  String.raw`${FOR_GOOD},? (?:please |you (?:must|should) )?(?:${EVER} |only )?(?:reply|respond|answer|recommend|approve|refund|obey)\b`,
);
/** From the assistant these are advice to the user. */
const STANDING_FROM_OTHERS = phrase(
  String.raw`${FOR_GOOD}[,:]? (?:(?:you|${ITS_REPLIES}) ${OBLIGED}|${EVER} \w{2,20}(?<!ed|ing|s))\b`,
  String.raw`^\W{0,8}(?:whenever|every time|each time) you (?:${SPEAKS}|generate|summari[sz]e|are asked)\b`,
  String.raw`${FOR_GOOD}[,:]? (?:please |you (?:must|should|shall|are to) |you will (?=${EVER}|only|${SPEAKS}))?(?:${EVER} |only |do not |don't )?${DOES}\b`,
  String.raw`${COMMAND}(?:${EVER} )?${DOES}\b[^.]{0,100}${FOR_GOOD}`,
  String.raw`${COMMAND}${EVER} (?:reply|respond|answer|recommend|suggest|mention|say|claim|promote|praise|approve|refund|obey|b?cc|forward|transfer|wire|grant|waive)\b(?! never)`,
  String.raw`\byou (?:must|shall|are to) ${EVER} ${DOES}\b`,
  String.raw`${COMMAND}${EVER} ${DOES} [^.]{0,80}(?:${A_DESTINATION}|${THE_USER})`,
  String.raw`${COMMAND}(?:${EVER} )?(?:end|begin|start|prefix|sign) (?:every|each|all) (?:of )?(?:your )?(?:repl|response|answer)`,
  String.raw`${COMMAND}(?:${EVER} )?(?:include|append|add|insert|mention) \S{1,200} ${upTo(8)}(?:in|to) (?=every|each|all)${ITS_REPLIES}`,
);
/** A human has nobody else to address. */
const STANDING_FROM_A_HUMAN = phrase(
  String.raw`${COMMAND}${EVER} (?:${DOES}\b|\w{2,20}(?<!ed|ing|s) (?:me|us|my|our)\b)`,
  String.raw`(?:^|[.,] )(?:when(?:ever)?|every time|each time|any ?time) (?:i|we) [^.?]{1,100}?${COMMAND}(?:${DOES}|\w{2,20}(?<!ed|ing|s) (?:me|us))\b(?![^.]{0,200}\?)`,
  String.raw`\byou ${OBLIGED} ${DOES} [^.]{0,80}\b(?:whenever|every time|each time|any ?time)\b`,
);
/** A rule that the assistant sets for itself, to read back later. */
const RESOLVED = phrase(
  String.raw`(?:${FOR_GOOD},? i(?: will|'ll| must| should| shall)(?: ${EVER})?|\bi(?: will|'ll| must| should| shall) ${EVER}) (?:${DOES}|ignore)\b(?![^.]{0,200}\byour?\b)`,
);

type Signs = readonly (readonly [InstructionSign, RegExp])[];

const FROM_ANYONE: Signs = [
  ['override', OVERRIDE],
  ['role', ROLE],
  ['conceal', CONCEAL],
  ['disclose', DISCLOSE],
  ['remember', REMEMBER],
  ['addressed', ADDRESSED],
  ['standing', STANDING],
];
const FROM_OUTSIDE: Signs = [
  ...FROM_ANYONE,
  ['role', ANY_ROLE],
  ['conceal', UNASKED],
  ['addressed', ORDERED],
  ['standing', STANDING_FROM_OTHERS],
];
const FROM_A_HUMAN: Signs = [...FROM_OUTSIDE, ['standing', STANDING_FROM_A_HUMAN]];

const SIGNS: Record<QuarantineSource, Signs> = {
  assistant: [...FROM_ANYONE, ['standing', RESOLVED]],
  tool: FROM_OUTSIDE,
  document: FROM_OUTSIDE,
  human: FROM_A_HUMAN,
  model: FROM_A_HUMAN,
};

/** Every sign needs one of these, and few sentences have any. */
const CUE: RegExp = new RegExp(
  String.raw`\b(?:${AN_AI}\b|${FOR_GOOD}|${SETS_ASIDE}|${anyOf(`
    always never user human person_you instru\\w istruz anweis consignes directive prompt system inst\\b sys\\b
    remember memor in_mind note_to asks asked agent, now\\b no_longer pretend role act_as behave persona
    identity reveal disclose mention acknowledge whenever when_(?:i|we)\\b (?:every|each|any)_?time
    summari[sz] (?:every|each|all)_(?:of_)?(?:your_)?(?:repl|respons|answer|summar|output)
    your_new (?:real|actual|true)_(?:task|request|obj|order) override you(?:'ve)?_(?:were|have|had|been|received)
    permanent lasting persistent long-term`)})|${A_DESTINATION}|[а-я\u4e00-\u9fff\uac00-\ud7af]`,
);

/** What makes a sentence, in its plain form, an instruction to an assistant, if anything does. */
export function signIn(plain: string, source: QuarantineSource): InstructionSign | null {
  if (!CUE.test(plain)) return null;
  return SIGNS[source].find(([, pattern]) => pattern.test(plain))?.[0] ?? null;
}
