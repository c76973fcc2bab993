import type { Profile } from './corpus.js';

const PAIRS = 40;

/** A profile's questions joined in pairs, each with one from the other end of its list. */
export function compoundOf(profile: Profile): Profile {
  const single = profile.questions.filter(({ evidence }) => evidence.length === 1);
  const questions = single.slice(0, Math.min(PAIRS, single.length / 2)).map((first, at) => {
    const second = single.at(-1 - at)!;
    const ending = second.asked.query.replace(/^./, (letter) => letter.toLowerCase());
    const query = `${first.asked.query.replace(/\?$/, '')}, and ${ending}`;
    return {
      ...first,
      asked: { ...first.asked, query },
      evidence: [...first.evidence, ...second.evidence],
    };
  });
  return { ...profile, set: 'compound', questions };
}
