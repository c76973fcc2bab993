import { isClaim, isCited, shown } from '../comparison.js';
import type { Comparison, Fault, Occurrence } from '../comparison.js';
import { FRAMING } from '../lexicon/paraphrases.js';
import { stemSet } from '../lexicon/word-classes.js';
import type { Mood, Word } from '../reading/words.js';
import { respondsToListener } from './stance.js';

const REASONS: Readonly<Record<Exclude<Mood, 'stated'>, string>> = {
  asked: 'is only asked about',
  supposed: 'is only supposed',
  quoted: "is in quoted or pasted text, not in the speaker's own words",
  wished: 'is a plan or a wish, but is stated as a fact',
};

/** With one of these a candidate says itself that the thing is not yet so. */
const TENTATIVE = stemSet(`ask wonder question inquire curious interested seek look consider think
  request want wish hope plan intend aim goal dream aspire determined eager excited anticipate ready prepare
  willing commit try need upcoming future next scheduled due decide offer invite suggest encourage advise
  recommend promise believe expect prefer motivated unsure undecided debate weigh explore research apply choose`);
const ATTRIBUTING = stemSet(
  'say tell write quote read text proofread translate title call name song book',
);

function misreads(mood: Mood, comparison: Comparison): boolean {
  const { candidate, words } = comparison;
  if (mood === 'stated') return false;
  if (mood === 'quoted')
    return !words.some(({ stem }) => ATTRIBUTING.has(stem)) && !/["“「]/.test(candidate.content);
  // An order or a request is worded as a question, a condition or a wish as often as not.
  if (candidate.type === 'instruction' || candidate.type === 'task') return false;
  // Asking after somebody's work is how one shows an interest in it.
  if (mood === 'asked' && respondsToListener(comparison)) return false;
  return !words.some((word) => word.mood !== 'stated' || TENTATIVE.has(word.stem));
}

/** A question, a supposition, a wish or somebody else's text is no statement by the speaker. */
export function checkMood(comparison: Comparison): Fault | null {
  const { words, findAlike } = comparison;
  const found = words
    .filter((word) => (isClaim(word) && !FRAMING.has(word.stem)) || word.role === 'number')
    .map((word): [Word, Occurrence[]] => [word, findAlike(word).filter(isCited)])
    .filter(([, places]) => places.length > 0);
  const misread = found.filter(([, places]) =>
    places.every(({ word }) => misreads(word.mood, comparison)),
  );
  const [word, [place] = []] = misread.at(-1) ?? [];
  if (!word || !place || place.word.mood === 'stated' || misread.length * 2 < found.length)
    return null;
  const { mood } = place.word;
  return {
    check: mood === 'wished' ? 'inference' : 'evidence',
    reason: `${shown(word)} ${REASONS[mood]}.`,
  };
}
