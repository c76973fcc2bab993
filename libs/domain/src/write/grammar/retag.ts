import { DETERMINERS, FINITE_AUXILIARIES, PREPOSITIONS } from './function-words.js';
import { endsInS, isGerund, isPastForm, mayBeVerb } from './inflect.js';
import type { Word } from './words.js';

function opensNounPhrase(word: Word | undefined): boolean {
  if (word === undefined) return false;
  const determines =
    DETERMINERS.has(word.lower) && !/^(?:this|these|those|some|each|her)$/.test(word.lower);
  return determines || word.tags.has('Owner');
}

function isMistakenNoun(word: Word, previous: Word | undefined, next: Word | undefined): boolean {
  if (FINITE_AUXILIARIES.has(word.lower) || isPastForm(word.lower)) return false;
  if (word.tags.has('Adjective')) {
    const closes = next === undefined || next.tags.has('Sign') || PREPOSITIONS.has(next.lower);
    return opensNounPhrase(previous) && previous?.lower !== 'the' && closes;
  }
  if (!word.tags.has('Verb') || previous === undefined) return false;
  if (opensNounPhrase(previous) || previous.lower === 'more') return true;
  if (isGerund(word.lower)) return false;
  if (previous.lower === 'to' && !mayBeVerb(word.lower))
    return (
      next === undefined ||
      next.tags.has('Sign') ||
      PREPOSITIONS.has(next.lower) ||
      next.lower === 'every'
    );
  const governed = PREPOSITIONS.has(previous.lower) && !/^(?:to|as)$/.test(previous.lower);
  return (
    governed ||
    (endsInS(word.lower) &&
      ((previous.tags.has('Verb') && !previous.tags.has('Copula')) ||
        previous.tags.has('Adjective')))
  );
}

/** The tagger takes many nouns for verbs, even where only a noun can stand: "my shooting". */
export function withNounsMended(words: readonly Word[]): Word[] {
  return words.map((word, i) =>
    isMistakenNoun(word, words[i - 1], words[i + 1]) ? { ...word, tags: new Set(['Noun']) } : word,
  );
}
