import { isCited, isClaim, shown } from '../comparison.js';
import type { Comparison, Fault, Occurrence } from '../comparison.js';
import { isSomebody } from '../lexicon/kinds.js';
import { FRAMING, groundsFor, REPORTING } from '../lexicon/paraphrases.js';
import { tagsOf } from '../lexicon/word-classes.js';
import { keyOf, possessorOf, THIRD_PERSON } from '../reading/clauses.js';
import { ASSISTANT, LISTENER, speakerKeyOf } from '../reading/people.js';
import { isNewValue } from '../reading/revisions.js';
import { isCapitalised, phraseAt } from '../reading/words.js';
import type { Word } from '../reading/words.js';
import { holdersOfAttitude, isSummary, isTopicOfStance } from './stance.js';
import { subjectWordsOf, wrongSubject } from './subject.js';

const MOST_VOTES = 24;

/** Whom the content is about: its grammatical subject, or else the subject that it declares. */
function ownersOf(comparison: Comparison): readonly string[] {
  const named = comparison.clauses.find(({ hasVerb }) => hasVerb)?.subjects ?? [];
  if (named.length > 0) return named;
  const declared = subjectWordsOf(comparison).filter(
    ({ person, possessive }) => person !== null && !possessive,
  );
  const mentioned = comparison.words.filter(({ person }) => person !== null);
  return (mentioned.length > 0 ? mentioned.slice(0, 1) : declared).map(keyOf);
}

/** After "I switched dentists", the name in "now I see Dr Oke" is the dentist's. */
function fillsARole(word: Word, owners: readonly string[], { cited }: Comparison): boolean {
  const isVacant = (words: readonly Word[], at: number): boolean =>
    /(?:switched|changed|new)(?: my)?$/.test(phraseAt(words, at - 2, 2));
  return (
    isCapitalised(word) &&
    cited.some(({ words }) =>
      words.some(({ stem }, at) => owners.includes(stem) && isVacant(words, at)),
    )
  );
}

/** Whether the source says this word of the owners, of somebody else, or of nobody in particular. */
function saidOf(
  { word, clause, passage }: Occurrence,
  owners: readonly string[],
  comparison: Comparison,
): 'owner' | 'other' | 'open' {
  const speaker = speakerKeyOf(passage.turn);
  const isOwner = (key: string): boolean =>
    owners.some((owner) => owner === key || groundsFor(owner).has(key)) ||
    (!owners.includes(speaker) && (key === LISTENER || key === THIRD_PERSON));
  const possessor = possessorOf(clause.words, word);
  if (clause.subjects.some(isOwner) || (possessor && isOwner(keyOf(possessor)))) return 'owner';
  const involved = clause.words.some((other) => !other.possessive && isOwner(keyOf(other)));
  const mentions = (key: string): boolean =>
    comparison.words.some(
      (other) =>
        !(other.possessive && other.person !== null) &&
        (keyOf(other) === key || groundsFor(other.stem).has(key)),
    );
  const pronoun =
    clause.subjects.includes(THIRD_PERSON) &&
    comparison.words.some(
      (other) =>
        other.person === null && (isSomebody(other.lower) || /Name/.test(tagsOf(other.lower))),
    );
  // "Ana admires Bo's garden" is Ana's view of what she said about Bo.
  const remark =
    owners.includes(speaker) &&
    clause.subjects.some(
      (key) => key !== speaker && comparison.words.some(({ person }) => person === key),
    );
  const listens = owners.every((owner) => comparison.cast.humans.has(owner) && owner !== speaker);
  if (!listens && (isNewValue(word, passage) || fillsARole(word, owners, comparison)))
    return 'open';
  if (involved || pronoun || remark || clause.subjects.some(mentions)) return 'open';
  if (clause.subjects.length > 0) return 'other';
  // With no subject, people speak of themselves, not of the one who listens.
  return listens && speaker !== ASSISTANT ? 'other' : 'open';
}

function wrongOwner(comparison: Comparison): Fault | null {
  const { words, findAlike, cited, find } = comparison;
  const owners = ownersOf(comparison);
  // "My landlord raised the rent" leaves it the speaker's rent.
  const thing = words.find(isClaim);
  const definite = ({ word, clause }: Occurrence): boolean =>
    clause.words[clause.words.indexOf(word) - 1]?.lower === 'the';
  const shared =
    thing && possessorOf(words, thing)?.person === comparison.cast.me && find(thing).some(definite);
  const renamed =
    thing &&
    owners.includes(thing.stem) &&
    find(thing).some(({ word, passage }) => isNewValue(word, passage));
  if (owners.length === 0 || shared || renamed) return null;
  const speakers = cited.map(({ turn }) => speakerKeyOf(turn));
  const [first, verb] = words.filter((word) => word.person !== null || isClaim(word));
  if (
    first?.person &&
    !first.possessive &&
    !speakers.includes(first.person) &&
    verb &&
    REPORTING.has(verb.stem)
  ) {
    const told = find(verb).some(({ clause }) =>
      clause.subjects.some((key) => key !== speakers[0]),
    );
    if (!told)
      return { check: 'entity', reason: `It has ${shown(first)} say what somebody else said.` };
  }
  const holders = holdersOfAttitude(comparison);
  if (holders.some((holder) => owners.includes(holder))) return null;
  if (verb && holders.length > 0)
    return { check: 'entity', reason: `The source says ${shown(verb)} of somebody else.` };
  const votes = words
    .filter(
      (word) =>
        (isClaim(word) || word.role === 'number') &&
        !owners.includes(word.stem) &&
        !FRAMING.has(word.stem),
    )
    .slice(0, MOST_VOTES)
    .map((word) => ({ word, places: findAlike(word) }))
    .filter(({ places }, _, all) => places.length > 0 && (places.some(isCited) || all.length < 4))
    .map(({ word, places }) => ({
      word,
      said: places.map((place) =>
        isTopicOfStance(place, comparison) ? 'open' : saidOf(place, owners, comparison),
      ),
    }));
  const against = votes.filter(({ said }) => said.every((whose) => whose === 'other'));
  const last = against.at(-1);
  // A long summary of the speaker's own words may touch on others too, so there a tie is no fault.
  const loose = isSummary(comparison) && owners.every((owner) => speakers.includes(owner));
  if (last === undefined || against.length * 2 < votes.length + Number(loose)) return null;
  return { check: 'entity', reason: `The source says ${shown(last.word)} of somebody else.` };
}

/** "My sister's dog" is not the user's dog. */
function wrongPossessor({ words, find }: Comparison): Fault | null {
  for (const word of words.filter(isClaim).slice(0, 100)) {
    const claimed = possessorOf(words, word);
    if (!claimed || (claimed.person === null && !isClaim(claimed))) continue;
    const owners = find(word)
      .filter(isCited)
      .map(({ word: same, clause }) => possessorOf(clause.words, same));
    const differs = (owner: Word | undefined): boolean =>
      owner !== undefined &&
      owner.lower !== 'our' &&
      (owner.person !== null || isClaim(owner)) &&
      owner.person !== LISTENER &&
      keyOf(owner) !== keyOf(claimed) &&
      !groundsFor(claimed.stem).has(owner.stem) &&
      (owner.person !== null || claimed.person !== null);
    if (owners.length > 0 && owners.every(differs)) {
      return { check: 'entity', reason: `In the source, ${shown(word)} is somebody else's.` };
    }
  }
  return null;
}

export function checkPerson(comparison: Comparison): Fault | null {
  return wrongOwner(comparison) ?? wrongPossessor(comparison) ?? wrongSubject(comparison);
}
