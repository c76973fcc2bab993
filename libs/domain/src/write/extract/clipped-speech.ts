import { parseClause } from '../grammar/clause.js';
import type { Clause } from '../grammar/clause.js';
import { PREPOSITIONS } from '../grammar/function-words.js';
import { baseOf, isGerund, isPastForm } from '../grammar/inflect.js';
import { capture, matches } from '../grammar/pattern.js';
import { isAdverb } from '../grammar/subject.js';
import { isFirstPerson } from '../grammar/voice.js';
import { wordSet } from '../grammar/word-set.js';
import { has, isIn, plainWord } from '../grammar/words.js';
import type { Word, Words } from '../grammar/words.js';
import { substanceOf } from './substance.js';

const I = plainWord('I', 'Pronoun');
/** Said as greetings or comments far more often than as news. */
const NO_NEWS = wordSet(
  'wish hope look send see hear have be make keep stay take feel speak thank',
);
const TAKES_A_CLAUSE = wordSet(
  'learn find realize realise know think notice say hear see show prove',
);
const MOODS = wordSet(
  'excited stoked thrilled pumped blessed inspired interested tired worried scared',
);
const MAKING = wordSet('make paint draw write bake cook build knit');
const PICTURE = 'pic|picture|photo|shot|snapshot|video';

function continued(words: Words): Words {
  return words.map((word, i) =>
    i === 0 && !word.date ? { ...word, text: word.text.toLowerCase() } : word,
  );
}

/** People drop the "I" as in a diary: "Just got back from Oslo", "Still learning Greek". */
export function withSubject(words: Words): Words {
  const clause = parseClause(words);
  const at = words.findIndex((word) => !isAdverb(word));
  const [opener, next] = [words[at], words[at + 1]];
  if (opener === undefined || next === undefined) return words;
  if (matches(words, 'going to #Verb *') && !matches(words, 'going to be|take *')) {
    return [I, plainWord('am', 'Verb'), ...continued(words)];
  }
  if (clause === null) {
    const doing =
      isGerund(opener.lower) &&
      has(opener, 'Verb') &&
      !NO_NEWS.has(baseOf(opener.lower)) &&
      !matches(words, 'going to be|take *');
    return doing && substanceOf(words.slice(at + 1)) >= 1.5 && !has(next, 'Sign')
      ? [I, plainWord('am', 'Verb'), ...continued(words)]
      : words;
  }
  const [shown] = capture(words, `here|this|that is a #Adjective? ${PICTURE} of|from *`);
  if (shown && shown.some(isFirstPerson) && substanceOf(shown) >= 1.5)
    return [I, plainWord('shared', 'Verb'), ...words.slice(2)];
  if (clause.subject.length > 0 || !(isPastForm(opener.lower) || opener.lower === 'quit'))
    return words;
  if (opener.lower === 'been') {
    return words.slice(1, 5).some(({ lower }) => isGerund(lower))
      ? [I, plainWord('have', 'Verb'), ...continued(words)]
      : words;
  }
  const adjectival =
    (has(opener, 'Adjective') || isIn(opener, MOODS)) &&
    !has(next, 'Determiner', 'Possessive', 'Name');
  const ambiguous = baseOf(opener.lower) === 'be' && !words.some(isFirstPerson);
  return adjectival || ambiguous || opener.lower === 'done' ? words : [I, ...continued(words)];
}

function weakened(word: Word, previous: Word | undefined, next: Word | undefined): Word {
  if (/^(?:all|of)$/.test(previous?.lower ?? '')) return { ...word, text: 'the', lower: 'the' };
  const text = word.lower.endsWith('se') ? 'some' : /^[aeiou]/.test(next?.lower ?? '') ? 'an' : 'a';
  return { ...word, text, lower: text };
}

/**
 * Weakens what points at the scene into what is true without it: "I met this potter there" gives
 * "I met a potter". Under a negation that would say more, not less.
 */
export function withoutPointing({ words, rest, verb, negated, tense, progressive }: Clause): Words {
  if (negated || !words.some(isFirstPerson)) return words;
  const verbEnd = words.length - rest.length;
  const narrates = tense === 'past' || tense === 'perfect' || progressive;
  return words.flatMap((word, i) => {
    const [previous, next] = [words[i - 1], words[i + 1]];
    const made = i === verbEnd && narrates && MAKING.has(verb) && /^(?:it|this)$/.test(word.lower);
    if (made && has(next, 'Connector') && substanceOf(rest) >= 2)
      return [{ ...word, text: 'something', lower: 'something' }];
    const place =
      /^(?:here|there)$/.test(word.lower) && i >= verbEnd && has(previous, 'Noun', 'Gerund');
    if (place && (has(next, 'When') || (narrates && has(next, 'Preposition')))) return [];
    if (!/^(?:this|these|that|those)$/.test(word.lower) || next === undefined) return [word];
    const describes =
      has(next, 'Adjective', 'Noun') &&
      !has(next, 'Pronoun', 'Possessive') &&
      !matches([next], 'one|ones|way|time|point|kind|much');
    const conjunction = word.lower === 'that' && (TAKES_A_CLAUSE.has(verb) || i === 0);
    const placed =
      i === 0 ||
      i === verbEnd ||
      isIn(previous, PREPOSITIONS) ||
      has(previous, 'Verb') ||
      previous?.lower === 'all';
    const telling = (narrates && i > 0) || substanceOf(words.slice(i)) >= (i === 0 ? 4 : 2.5);
    return describes && placed && telling && previous?.lower !== 'like' && !conjunction
      ? [weakened(word, previous, next)]
      : [word];
  });
}
