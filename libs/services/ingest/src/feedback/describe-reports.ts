import {
  type ChoiceSummary,
  type ControllerReport,
  type ControllerSettings,
  Depth,
  type Feedback,
  type NamespaceMetrics,
  type Outcome,
  type RewardedDecision,
  Situation,
} from '#contracts';
import { type Bandit, looksFurther, NO_STANDING, situationOf, verdictOn, WORTH } from '#domain';
import type { Totals } from '#store';

type Judged = RewardedDecision & { readonly outcome: Outcome };

const rounded = (value: number): number => Math.round(value * 1000) / 1000;
const ratio = (part: number, whole: number): number | null =>
  whole === 0 ? null : rounded(part / whole);
const total = <Item>(items: readonly Item[], of: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + of(item), 0);

export function describeMetrics(totals: Totals): Omit<NamespaceMetrics, 'since'> {
  const { recalls, results, tokens, retrieved, used, memories, contradicted } = totals;
  const { success, partial, failure, episodeTokens, attempts, recovered } = totals;
  const count = success + partial + failure;
  return {
    recalls: { count: recalls, results, tokens },
    use: { retrieved, used, rate: ratio(used, retrieved) },
    contradictions: { memories, contradicted, rate: ratio(contradicted, memories) },
    episodes: { count, success, partial, failure, tokensPerEpisode: ratio(episodeTokens, count) },
    recovery: { attempts, recovered, rate: ratio(recovered, attempts) },
  };
}

export function describeController(
  choices: ChoiceSummary[],
  episodes: readonly Feedback[],
  bandit: Bandit,
  { tokenPrice }: ControllerSettings,
): Omit<ControllerReport, 'mode' | 'since'> {
  const judged = episodes
    .flatMap(({ decisions, outcome }) =>
      outcome === null ? [] : decisions.map((decision) => ({ ...decision, outcome })),
    )
    .filter(({ point, proposed }) => point === 'recall' && proposed !== null);
  const leftAlone = judged.filter(({ acted }) => !acted);
  const verdicts = { same: 0, worse: 0, unknown: 0 };
  for (const decision of leftAlone) verdicts[verdictOn(decision, decision.outcome)]++;
  const shadowed = choices.filter(({ point, acted }) => point === 'recall' && !acted);
  return {
    shadow: {
      recalls: total(shadowed, ({ decisions }) => decisions),
      changed: total(shadowed, ({ changed }) => changed),
      tokens: total(shadowed, ({ tokens }) => tokens),
      proposedTokens: total(shadowed, ({ proposedTokens }) => proposedTokens),
      unseen: total(shadowed, ({ action, decisions }) => (looksFurther(action) ? decisions : 0)),
      verdicts,
    },
    choices,
    outcomes: {
      acted: armOf(
        judged.filter(({ acted }) => acted),
        tokenPrice,
      ),
      leftAlone: armOf(leftAlone, tokenPrice),
    },
    table: tableOf(bandit),
  };
}

function armOf(recalls: readonly Judged[], price: number): ControllerReport['outcomes']['acted'] {
  const mean = (of: (recall: Judged) => number): number | null =>
    ratio(total(recalls, of), recalls.length);
  return {
    recalls: recalls.length,
    successRate: mean(({ outcome }) => Number(outcome === 'success')),
    tokensPerRecall: mean(({ tokens }) => tokens),
    reward: mean(({ outcome, tokens }) => WORTH[outcome] - (price * tokens) / 1000),
  };
}

function tableOf(bandit: Bandit): ControllerReport['table'] {
  const ordinary: Situation = { ...situationOf(NO_STANDING, null, []), match: 'strong' };
  return Situation.shape.fall.options.map((fall) => {
    const { action, value, count } = bandit
      .estimates('recall', { ...ordinary, fall }, Depth.options)
      .reduce((best, each) => (each.value > best.value ? each : best));
    return { fall, action, value: rounded(value), count: rounded(count) };
  });
}
