import { PREPOSITIONS } from './function-words.js';
import { capture, matches } from './pattern.js';
import { has, isIn, plainWord } from './words.js';
import type { Words } from './words.js';

const IS = plainWord('is', 'Verb', 'Copula');
const DETAIL = 'address|email|number|name|surname|username|timezone|pronouns';

/** Asking for one's details to be changed says what they now are. */
function fromRequest(words: Words): Words | null {
  const [detail, value] = capture(words, 'please? update|change|correct * to *');
  if (!detail || !value || !matches(detail, `my|our *? ${DETAIL}`)) return null;
  return [...detail, IS, plainWord('now', 'Adverb'), ...value];
}

/** "New wifi password: cedar77" has a colon for its verb. */
function fromNote(words: Words): Words | null {
  const [label, value] = capture(words, '* :|= *');
  if (!label || !value) return null;
  if (matches(label, 'todo|to-do|reminder', 'to do')) {
    return [
      plainWord('I', 'Pronoun'),
      plainWord('have', 'Verb'),
      plainWord('to', 'Errand'),
      ...value,
    ];
  }
  const nominal = label.every(
    (word) => !has(word, 'Pronoun', 'Copula', 'Sign', 'Person') && !isIn(word, PREPOSITIONS),
  );
  const short = label.length > 1 && value.length === 1 && !has(value[0], 'Verb');
  const literal = value.length <= 3 && has(value[0], 'Code', 'Number', 'Name', 'When');
  return nominal && label.length <= 4 && (short || literal) ? [...label, IS, ...value] : null;
}

/** "Let's go with Redis" settles a choice. */
function fromChoice(words: Words): Words | null {
  const [choice] = capture(words, 'let us go|stick with *');
  if (
    !choice ||
    choice.some(({ lower }) => /^(?:option|one|first|second|third|number)$/.test(lower))
  )
    return null;
  return [
    plainWord('we', 'Pronoun'),
    plainWord('decided', 'Verb'),
    plainWord('on', 'Preposition'),
    ...choice,
  ];
}

/** Writes out as a plain statement what was put as a note or a request. */
export function spelledOut(words: Words): Words {
  return fromRequest(words) ?? fromNote(words) ?? fromChoice(words) ?? words;
}
