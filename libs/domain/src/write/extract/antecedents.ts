import { isRelation } from '../classify/party.js';
import { leadingName } from '../classify/phrases.js';
import { endsInS } from '../grammar/inflect.js';
import { matches } from '../grammar/pattern.js';
import { has } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import { cite, spliced } from './draft.js';
import type { Draft } from './draft.js';
import { plainDraft } from './remarks.js';
import type { Remark } from './remarks.js';

/** Each person whom the words mention, by name if they give one. */
function peopleIn(words: Words): Words[] {
  return words.flatMap((word, i) => {
    const person =
      has(word, 'Person') ||
      (has(word, 'Name') &&
        !has(word, 'Place', 'Organization') &&
        (i === 0 || isRelation(words[i - 1])));
    if (person && !has(words[i - 1], 'Name')) {
      return [
        leadingName(words.slice(i)).map((part) => ({
          ...part,
          text: part.text.replace(/['’]s$/, ''),
        })),
      ];
    }
    const owner = words
      .slice(Math.max(0, i - 2), i)
      .findLastIndex(({ lower }) => lower === 'my' || lower === 'our');
    const namedNext = words
      .slice(i + 1, i + 3)
      .some((next, j) => has(next, j === 0 ? 'Name' : 'Person'));
    const single = isRelation(word) && !endsInS(word.lower) && !has(word, 'Owner');
    return single && owner >= 0 && !namedNext
      ? [words.slice(Math.max(0, i - 2) + owner, i + 1)]
      : [];
  });
}

function antecedentOf(pronoun: string, previous: Draft): Words | null {
  const { words, subject } = previous.clause;
  if (pronoun !== 'it') {
    const [person, ...others] = peopleIn(words);
    return person && others.length === 0 ? person : null;
  }
  // "It" is too loose to follow, unless the statement before set a property of its subject.
  const thing =
    previous.reading.keyed && matches(subject, 'the|my|our *') && !isRelation(subject.at(-1));
  return thing ? subject : null;
}

/** A remark that opens with "he", "she" or "it", when the statement before leaves one candidate. */
export function pronounDraft(remark: Remark, previous: Draft): Draft | null {
  const [first, ...rest] = remark.words;
  const [, pronoun, possessive] = /^(?:(he|she|it)|(his|her))$/.exec(first?.lower ?? '') ?? [];
  const antecedent = (pronoun ?? possessive) && antecedentOf(pronoun ?? 'his', previous);
  if (!antecedent) return null;
  const subject = antecedent.map((word, i) =>
    possessive && i === antecedent.length - 1 ? { ...word, text: `${word.text}'s` } : word,
  );
  const draft = plainDraft({ ...remark, words: spliced(remark.turn, subject, rest) });
  if (draft === null || (pronoun === 'it' && !draft.reading.keyed)) return null;
  return {
    ...draft,
    citations: [cite(remark.turn, remark.sentence, remark.words), ...previous.citations.slice(-1)],
  };
}
