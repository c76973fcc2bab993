import { DETERMINERS, PREPOSITIONS } from '../grammar/function-words.js';
import { singularOf } from '../grammar/inflect.js';
import { capture, matches, splitAt } from '../grammar/pattern.js';
import { isFirstPerson } from '../grammar/voice.js';
import { has, isIn, textOf } from '../grammar/words.js';
import type { Word, Words } from '../grammar/words.js';
import { UNNAMED_HUMAN } from '../turn.js';
import { MANY_VALUED } from './lexicon/attributes.js';
import { CLOSE_RELATIONS, LOOSE_RELATIONS, SOLE_RELATIONS } from './lexicon/people.js';
import { keyWordsOf } from './normalise.js';

/** Holds the settings that named speakers share, so that any of them can change one. */
const TEAM = 'team';

const SOFTWARE = '*? package|password|window|file|task|secrets|version|voice manager|assistant';

/** Whom or what a noun phrase names. */
export interface Party {
  readonly kind: 'speaker' | 'name' | 'relation' | 'thing';
  /** The subject of a statement about it. */
  readonly subject: string;
  /** Whose it is, and the words for it: `user` and [staging, database]. */
  readonly owner: string;
  readonly nouns: readonly string[];
  /** Whether the phrase names the same one each time: always, when it has changed, or never. */
  readonly same: 'always' | 'if-changed' | 'unknown';
}

export function sharedOwner(speaker: string): string {
  return speaker === UNNAMED_HUMAN ? speaker : TEAM;
}

export function isRelation(word: Word | undefined): boolean {
  const lower = word?.lower.replace(/'s?$/, '') ?? '';
  return [SOLE_RELATIONS, CLOSE_RELATIONS, LOOSE_RELATIONS].some(
    (set) => set.has(lower) || set.has(singularOf(lower)),
  );
}

function samenessOf(words: Words, nouns: readonly string[]): Party['same'] {
  const head = nouns.at(-1) ?? '';
  if (nouns.includes('best') || nouns.includes('main')) return 'always';
  const indefinite =
    matches(words, 'a|an|another|one|some|each|every *', 'he|she|it|they|this|that|you') ||
    nouns.includes('other');
  // "The customer" is the one at hand, where "my customer" may be any.
  if (words[0]?.lower === 'the' && LOOSE_RELATIONS.has(head)) return 'if-changed';
  if (
    indefinite ||
    LOOSE_RELATIONS.has(head) ||
    (MANY_VALUED.has(head) && (nouns.length === 1 || head !== 'goal'))
  )
    return 'unknown';
  return CLOSE_RELATIONS.has(head) ? 'if-changed' : 'always';
}

function named(words: Words): Party {
  const subject = textOf(words).replace(/['’]s?$/, '');
  return { kind: 'name', subject, owner: subject, nouns: [], same: 'always' };
}

function owned(phrase: Words, words: Words, owner: Party): Party {
  const [head, qualifier] = splitAt(words, (word, i) => i > 0 && isIn(word, PREPOSITIONS));
  const nouns = [...keyWordsOf(qualifier.slice(1)), ...keyWordsOf(head)];
  const sameness = samenessOf(phrase, nouns);
  const same = sameness === 'always' ? owner.same : sameness;
  const isPerson = isRelation(head.at(-1)) && !matches(head, SOFTWARE) && owner.kind !== 'thing';
  if (!isPerson) {
    const subject =
      owner.kind === 'thing'
        ? textOf(head.filter((word) => !has(word, 'Sign') && !isFirstPerson(word)))
        : owner.subject;
    const holder = owner.kind === 'thing' ? owner.owner : owner.subject;
    return {
      kind: 'thing',
      subject,
      owner: holder,
      nouns: [...(owner.kind === 'thing' ? owner.nouns : []), ...nouns],
      same,
    };
  }
  const subject = `${owner.subject}'s ${head.at(-1)?.lower === 'parents' ? 'parents' : nouns.join(' ')}`;
  return { kind: 'relation', subject, owner: owner.subject, nouns, same };
}

export function partyOf(words: Words, speaker: string): Party {
  const self: Party = {
    kind: 'speaker',
    subject: speaker,
    owner: speaker,
    nouns: [],
    same: 'always',
  };
  const [alone = words] = capture(words, '* and others');
  if (words.length === 0 || matches(alone, 'i|we|me|us', '* and i', 'i|me and *')) return self;

  const lastOwner = alone.findLastIndex((word, i) => has(word, 'Owner') && i < alone.length - 1);
  if (lastOwner >= 0) {
    return owned(
      alone,
      alone.slice(lastOwner + 1),
      partyOf(alone.slice(0, lastOwner + 1), speaker),
    );
  }
  if (matches(alone, "mum|mom|dad|grandma|grandpa|mum's|mom's|dad's"))
    return owned(alone, alone, self);
  const [description, name] = splitAt(alone, (word) => has(word, 'Name'));
  const isName = name.length > 0 && name.every((word) => has(word, 'Name', 'Sign'));
  const relation = description.findLast((word) => !has(word, 'Sign'));
  if (isName && (description.length === 0 || isRelation(relation))) {
    return named(name.filter((word) => !has(word, 'Sign')));
  }
  const [first, ...rest] = alone;
  const shared: Party = { ...self, kind: 'thing', owner: sharedOwner(speaker) };
  const personal = first?.lower === 'my' || (first?.lower === 'our' && isRelation(rest.at(-1)));
  const pet =
    first?.lower === 'the' && CLOSE_RELATIONS.has(rest.at(-1)?.lower.replace(/'s$/, '') ?? '');
  const ours = (first?.lower === 'our' || pet) && speaker === UNNAMED_HUMAN;
  const mine = personal || ours || matches(alone, '* of my *');
  return owned(alone, isIn(first, DETERMINERS) ? rest : alone, mine ? self : shared);
}
