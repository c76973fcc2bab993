import { FINITE_AUXILIARIES, PREPOSITIONS } from '../grammar/function-words.js';
import { endsInS, isPastForm, isUnchangedInThePast } from '../grammar/inflect.js';
import { capture, matches, splitAt } from '../grammar/pattern.js';
import { isModifier } from '../grammar/subject.js';
import { has, isIn, plainWord } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import { cite } from './draft.js';
import type { Draft } from './draft.js';
import { plainDraft } from './remarks.js';
import type { Remark } from './remarks.js';
import { isConcrete, substanceOf } from './substance.js';

const I = plainWord('I', 'Pronoun');

function withArticle(phrase: Words): Words {
  const [noun] = splitAt(phrase, (word) => isIn(word, PREPOSITIONS) || has(word, 'When', 'Sign'));
  const article = endsInS(noun.at(-1)?.lower ?? '')
    ? 'some'
    : /^[aeiou]/.test(noun[0]?.lower ?? '')
      ? 'an'
      : 'a';
  return [plainWord(article, 'Determiner'), ...phrase];
}

/** "…after I failed the test" says that I failed the test. */
function fromTimeClause(words: Words): Words {
  const at = words.findIndex(
    ({ lower }, i) =>
      /^(?:after|since|when)$/.test(lower) && /^(?:i|we|my|our)$/.test(words[i + 1]?.lower ?? ''),
  );
  const [clause] = splitAt(at < 0 ? [] : words.slice(at + 1), ({ text }) => text === ',');
  const past = clause.findIndex(({ lower }) => isPastForm(lower));
  // With no comma, a later auxiliary shows that the main clause has begun somewhere.
  const runsOn = clause.slice(past + 1).some((word) => isIn(word, FINITE_AUXILIARIES));
  return past >= 0 && !runsOn ? clause : [];
}

/** "The lamp I bought yesterday…" says that I bought a lamp yesterday. */
function fromRelativeClause(words: Words): Words {
  const [, thing, deed] = capture(words, '*? the|this|these|that|those|a|an * that? i|we *');
  const at = deed?.findIndex((word) => !isModifier(word)) ?? -1;
  const verb = deed?.[at];
  if (!thing || !deed || !verb || !(isPastForm(verb.lower) || isUnchangedInThePast(verb.lower)))
    return [];
  const noun = thing.slice(
    thing.findLastIndex((word) => has(word, 'Determiner', 'Possessive')) + 1,
  );
  const head = noun.at(-1);
  const plain = noun.length <= 3 && noun.every((word) => has(word, 'Noun', 'Adjective'));
  if (!head || !plain || !isConcrete(head) || /^(?:had|was|did|were)$/.test(verb.lower)) return [];
  const after = deed.slice(at + 1);
  // Anything else after the verb is its own object, or the main clause going on.
  const when = has(after[0], 'When') ? after.slice(0, 1) : [];
  const where =
    matches(after, 'in|at|from|on|for *') && !after.some((word) => isIn(word, FINITE_AUXILIARIES))
      ? after
      : [];
  return after.length > 0 && when.length + where.length === 0
    ? []
    : [I, verb, ...withArticle(noun), ...when, ...where];
}

/** "Here is my trophy from the regatta" says that I have one. */
function fromShowing(words: Words): Words {
  const [shown] = capture(words, 'here|this is one? of? my *', 'check out? my *');
  if (
    shown === undefined ||
    substanceOf(shown) < 1.5 ||
    matches(shown, 'first|last|latest|favorite|favourite|best *?')
  )
    return [];
  return [I, plainWord('have', 'Verb'), ...withArticle(shown)];
}

/** What a remark takes for granted, for when the remark itself is not worth keeping. */
export function presupposedDrafts(remark: Remark): Draft[] {
  if (
    remark.asked ||
    matches(remark.words, '*? if|unless|not|never|wish|dream|dreamt|would|said *')
  )
    return [];
  return (
    [fromTimeClause, fromRelativeClause, fromShowing]
      .map((derive) => derive(remark.words))
      .flatMap((words) => (words.length > 0 ? (plainDraft({ ...remark, words }) ?? []) : []))
      // An aside about the past must not pass for news: "when I moved to Leeds".
      .filter(({ reading, clause }) => !reading.keyed && substanceOf(clause.words) >= 1.5)
      .map((draft) => ({ ...draft, citations: [cite(remark.turn, remark.sentence, remark.words)] }))
  );
}
