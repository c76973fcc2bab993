import { LEVELS, SIGNAL_NAMES, WEIGHTS } from '#domain';
import type { Profile } from './corpus.js';
import { type Example, fitWeights } from './learner.js';
import type { RememberedModels } from './models.js';
import { placeOf, searchFor, type Variant, type Weighing } from './trial.js';

const FOLDS = 5;
const FITTED = Object.keys(WEIGHTS.fitted).map(placeOf);
const CHOSEN: Record<string, number> = WEIGHTS.chosen;

export interface Fit {
  /** Fitted to every profile. */
  all: Weighing;
  /** Fitted to the profiles that are not in this one's fold. */
  without(profile: Profile): Weighing;
}

/** Profiles are dealt into five folds, and each fold's weights never see its own questions. */
export async function crossValidate(
  profiles: Profile[],
  variant: Variant,
  models: RememberedModels,
): Promise<Fit> {
  const muted = new Set((variant.muted ?? []).map(placeOf));
  const given = SIGNAL_NAMES.map((name, at) => (muted.has(at) ? 0 : (CHOSEN[name] ?? 0)));
  const free = FITTED.filter((at) => !muted.has(at));
  // By its index, which other questions about the same conversations share. Minus one for any other.
  const foldOf = ({ index }: Profile) => profiles.findIndex((each) => each.index === index) % FOLDS;

  /** For each fold, and last for all of them. */
  const fit = async (firstPass?: (profile: Profile) => number[]) => {
    const examples = new Map<Profile, Example[]>();
    for (const profile of profiles) {
      const own = [];
      for (const question of profile.questions) {
        const search = await searchFor(question.asked.query, question, profile, variant, models);
        const judgements =
          firstPass && (await search.judge(search.rank(firstPass(profile)), LEVELS.high.reranked));
        const evidence = new Set(question.evidence.map(({ id }) => id));
        const rows = search.contenders(judgements).map(({ match, degrees }) => {
          const [message = ''] = profile.citedBy(match.document.id);
          const offset = degrees.reduce((sum, degree, at) => sum + degree * given[at]!, 0);
          return {
            message,
            isEvidence: evidence.has(message),
            degrees: free.map((at) => degrees[at]!),
            offset,
          };
        });
        own.push({ rows, share: shareOf(profile, profiles) / evidence.size });
      }
      examples.set(profile, own);
    }
    return Array.from({ length: FOLDS + 1 }, (_, fold) => {
      const others = profiles.filter((profile) => foldOf(profile) !== fold);
      const weights = fitWeights(
        others.flatMap((profile) => examples.get(profile)!),
        free.length,
      );
      return given.map((weight, at) => weights[free.indexOf(at)] ?? weight);
    });
  };

  const plain = await fit();
  const reranked = variant.level === 'high' ? await fit((profile) => plain[foldOf(profile)]!) : [];
  const weighing = (fold: number) => ({ plain: plain[fold]!, reranked: reranked[fold] });
  return {
    all: weighing(FOLDS),
    without: (profile) => weighing(foldOf(profile) < 0 ? FOLDS : foldOf(profile)),
  };
}

/** A set counts by the root of its size, so that a small one is heard and a large one still leads. */
function shareOf({ set }: Profile, profiles: Profile[]) {
  return (
    1 /
    Math.sqrt(
      profiles.filter((each) => each.set === set).flatMap(({ questions }) => questions).length,
    )
  );
}
