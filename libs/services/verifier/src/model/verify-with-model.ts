import { CalendarDate, type Candidate, MeaningCheck, type Usage, type Verdict } from '#contracts';
import { checkCandidate, truncate } from '#domain';
import { addUsage, type ChatModel, reachesBound } from '#models';
import type { Case } from './case.js';
import { type Hearing, judgeCases } from './judge-cases.js';
import { type Judgement, MAX_CORRECTION, MAX_REASON, MAX_SUBJECT } from './verification.prompt.js';

interface Verified {
  readonly verdicts: Verdict[];
  readonly usage: Usage;
}

/** Where a case stands, and whether the model has yet to approve that very statement. */
interface Standing extends Case {
  readonly verdict: Verdict;
  readonly open: boolean;
}

/** One verdict a case. Nothing is kept unless both code and the model have passed it as it stands. */
export async function verifyWithModel(
  model: ChatModel,
  cases: readonly Case[],
  signal?: AbortSignal,
): Promise<Verified> {
  const checked = cases.map(({ candidate, turns }) =>
    standing({ candidate, turns }, checkCandidate(candidate, turns)),
  );
  const first = await hear(model, checked, afterFirstHearing, signal);
  const second = await hear(model, first.standings, afterSecondHearing, signal);
  return {
    verdicts: second.standings.map(({ verdict }) => verdict),
    usage: addUsage(first.usage, second.usage),
  };
}

/** The model's word on what code has passed. A correction would stand on no evidence, so it drops. */
export async function secondOpinions(
  model: ChatModel,
  cases: readonly Case[],
  signal?: AbortSignal,
): Promise<Verified> {
  const { standings, usage } = await hear(
    model,
    cases.map((each) => standing(each, { outcome: 'pass' })),
    (current, ruling) =>
      standing(
        current,
        ruling.outcome === 'correct'
          ? { outcome: 'drop', check: ruling.check, reason: ruling.reason }
          : ruling,
      ),
    signal,
  );
  return { verdicts: standings.map(({ verdict }) => verdict), usage };
}

async function hear(
  model: ChatModel,
  standings: readonly Standing[],
  decide: (current: Standing, ruling: Verdict) => Standing,
  signal?: AbortSignal,
): Promise<{ standings: Standing[]; usage: Usage }> {
  const open = standings.filter((each) => each.open);
  const { hearings, usage } = await judgeCases(model, open, signal);
  const heard = new Map(open.map((each, index) => [each, hearings[index]]));
  return {
    standings: standings.map((each) => {
      const hearing = heard.get(each);
      if (!hearing) return each;
      const ruling = rulingOf(hearing, each.candidate);
      return ruling.outcome === 'pass' ? { ...each, open: false } : decide(each, ruling);
    }),
    usage,
  };
}

function standing({ candidate, turns }: Case, verdict: Verdict): Standing {
  const current = verdict.outcome === 'correct' ? verdict.corrected : candidate;
  return { candidate: current, turns, verdict, open: verdict.outcome !== 'drop' };
}

function afterFirstHearing(current: Standing, ruling: Verdict): Standing {
  if (ruling.outcome !== 'correct') return standing(current, ruling);
  const recheck = checkCandidate(ruling.corrected, current.turns);
  if (recheck.outcome === 'drop') return standing(current, failedAgain(ruling, recheck));
  const { corrected } = recheck.outcome === 'correct' ? recheck : ruling;
  return standing(current, { ...ruling, corrected });
}

function afterSecondHearing(current: Standing, ruling: Verdict): Standing {
  return standing(current, failedAgain(current.verdict, ruling));
}

/** Names the check that the candidate first failed, and says what became of the correction. */
function failedAgain(first: Verdict, second: Verdict): Verdict {
  if (first.outcome === 'pass' || second.outcome === 'pass') throw new Error('Not two failures');
  const reason = `${first.reason} (its correction failed on ${second.check}: ${second.reason})`;
  return { outcome: 'drop', check: first.check, reason };
}

/** The model's word as a verdict. One "wrong" anywhere outweighs any number of "ok". */
function rulingOf(hearing: Hearing, candidate: Candidate): Verdict {
  if ('silence' in hearing) return { outcome: 'drop', check: 'inference', reason: hearing.silence };
  for (const judgement of hearing.judgements) {
    const check = MeaningCheck.options.find((each) => judgement[each] === 'wrong');
    if (!check) continue;
    const reason =
      truncate(judgement.reason, MAX_REASON).trim() || `The model found the ${check} unsupported`;
    const corrected = correctionOf(judgement, candidate);
    return corrected
      ? { outcome: 'correct', check, reason, corrected }
      : { outcome: 'drop', check, reason };
  }
  return { outcome: 'pass' };
}

/** The citations stay, so a correction must stand on the same words. Any classification is stale. */
function correctionOf(judgement: Judgement, candidate: Candidate): Candidate | undefined {
  const { classification, ...original } = candidate;
  if (reachesBound(judgement.correctedContent ?? '', MAX_CORRECTION)) return undefined;
  const content = judgement.correctedContent?.trim() || original.content;
  const subject =
    truncate(judgement.correctedSubject ?? '', MAX_SUBJECT).trim() || original.subject;
  const occurredAt =
    CalendarDate.safeParse(judgement.correctedDate).data ??
    (judgement.time === 'wrong' ? null : original.occurredAt);
  const changed =
    content !== original.content ||
    subject !== original.subject ||
    (occurredAt !== null && occurredAt !== original.occurredAt);
  return changed ? { ...original, content, subject, occurredAt } : undefined;
}
