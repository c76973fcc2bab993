import { isName } from '../classify/phrases.js';
import { singularOf } from '../grammar/inflect.js';
import { capture, matches } from '../grammar/pattern.js';
import { wordSet } from '../grammar/word-set.js';
import type { Words } from '../grammar/words.js';
import { cite, draftOf, spliced } from './draft.js';
import type { Draft } from './draft.js';
import type { Remark } from './remarks.js';

const WORK = /^(?:job|employer|company)$/;
/** One has one of each at a time, known by its name. */
const PROVIDERS = wordSet(
  'doctor gp dentist therapist vet hairdresser barber accountant lawyer bank insurer carrier gym school',
);

/** What a remark says has changed, when it does not say to what. */
function changedIn(words: Words): string | null {
  if (matches(words, 'i|we have? just|recently? moved|relocated house? #When?')) return 'home';
  const [thing] = capture(
    words,
    'i|we have? just|recently? changed|switched my|our? * #When?',
    'i|we have? just|recently? got|have|found|started a new * #When?',
  );
  const topic = thing?.length === 1 ? singularOf(thing[0]?.lower ?? '') : '';
  return WORK.test(topic) || PROVIDERS.has(topic) ? topic : null;
}

/** "I changed jobs, I'm at Norvik now": the first remark names the topic, and the second its value. */
export function announcedDraft(remark: Remark, before: Remark | undefined): Draft | null {
  const topic = before && !before.asked && !remark.asked ? changedIn(before.words) : null;
  if (before === undefined || topic === null) return null;
  const words = remark.words.filter(({ lower }) => lower !== 'now');
  const [value] = capture(
    words,
    topic === 'home' ? 'i|we am|are in *' : 'i|we am|are at|with *',
    ...(PROVIDERS.has(topic) ? ['i|we see|use *', 'i|we go to *'] : []),
  );
  if (value === undefined || !isName(value)) return null;
  const lead =
    topic === 'home' ? 'I now live in' : WORK.test(topic) ? 'I now work at' : `My ${topic} is now`;
  const { turn } = remark;
  return draftOf(spliced(turn, lead, value), turn, [
    cite(turn, remark.sentence, remark.words),
    cite(turn, before.sentence, before.words),
  ]);
}
