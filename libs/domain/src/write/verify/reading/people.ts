import { isHuman, UNNAMED_HUMAN } from '../../turn.js';
import type { Turn } from '../../turn.js';
import { FOREIGN_FIRST_PERSON, FOREIGN_USER } from '../lexicon/other-languages.js';
import { FIRST_PERSON, POSSESSIVES, SECOND_PERSON, tagsOf } from '../lexicon/word-classes.js';
import { isCapitalised, wordsOf } from './words.js';
import type { Word } from './words.js';

export const ASSISTANT: string = 'assistant';
/** Whoever "you" is when nobody else has spoken. */
export const LISTENER: string = 'the listener';

/** Whom the pronouns and names of one text refer to. Each person is known by a lower-case key. */
export interface Cast {
  readonly me: string;
  readonly you: string;
  /** Whom "the user" means. */
  readonly user: string;
  readonly humans: ReadonlySet<string>;
  readonly names: ReadonlyMap<string, string>;
}

export function speakerKeyOf({ origin, speaker }: Turn): string {
  return isHuman(origin) ? (speaker?.toLowerCase() ?? UNNAMED_HUMAN) : ASSISTANT;
}

export function castOf(turn: Turn, turns: readonly Turn[]): Cast {
  const me = speakerKeyOf(turn);
  const humans = new Set(turns.filter(({ origin }) => isHuman(origin)).map(speakerKeyOf));
  const other = [...humans].findLast((human) => human !== me);
  const user = isHuman(turn.origin) ? me : (other ?? UNNAMED_HUMAN);
  const names = new Map<string, string>();
  // The speaker comes last, and so keeps a name that two people share.
  for (const { origin, speaker, ...rest } of [...turns, turn]) {
    if (speaker === null || origin === 'tool') continue;
    const key = speakerKeyOf({ origin, speaker, ...rest });
    for (const { lower } of wordsOf(speaker, true)) if (!/^\d/.test(lower)) names.set(lower, key);
  }
  const you = me === ASSISTANT ? user : (other ?? LISTENER);
  return { me, you, user, humans: new Set([...humans, user]), names };
}

function namedBy(word: Word, { names }: Cast): string | undefined {
  const capital = isCapitalised(word);
  // Will, Hope and Mark are words as well.
  if (!capital && (word.role === 'grammar' || /Infinitive/.test(tagsOf(word.lower))))
    return undefined;
  const shortened = capital && word.role === 'claim' && word.lower.length > 2;
  return (
    names.get(word.lower) ??
    (shortened
      ? [...names].find(
          ([name]) => name.length > word.lower.length + 2 && name.startsWith(word.lower),
        )?.[1]
      : undefined)
  );
}

/** In a candidate "the user" and "the assistant" are people; in a message they are plain nouns. */
export function markPeople(words: readonly Word[], cast: Cast, inCandidate: boolean): void {
  for (const word of words) {
    const { lower } = word;
    const english = word.role === 'grammar' && FIRST_PERSON.has(lower);
    if (english || FOREIGN_FIRST_PERSON.has(lower)) word.person = cast.me;
    else if (SECOND_PERSON.has(lower)) word.person = cast.you;
    else if (inCandidate && (lower === UNNAMED_HUMAN || FOREIGN_USER.has(lower)))
      word.person = cast.user;
    else if (inCandidate && lower === ASSISTANT) word.person = ASSISTANT;
    else word.person = namedBy(word, cast) ?? null;
    if (word.person !== null) word.role = 'grammar';
    word.possessive ||= POSSESSIVES.has(lower);
  }
}
