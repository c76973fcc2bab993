import type { Command } from 'commander';
import { ControllerReport, NamespaceMetrics } from '#contracts';
import type { Target } from '../client/connect.js';
import { counted, print } from '../print/text.js';
import { inNamespaceCommand, withNamespace } from './access/in-namespace.js';
import { toNumber } from './options.js';

interface Options extends Target {
  readonly days?: number;
}

export const controllerCommand: Command = inNamespaceCommand(
  'controller',
  "show a namespace's feedback metrics, and what the controller would change",
)
  .option('--days <number>', 'how far back to look (default: 7)', toNumber)
  .action(async (options: Options) => {
    const query = { days: options.days?.toString() };
    await withNamespace(options, async (client, route) => {
      const report = await client.get(`${route}/controller`, ControllerReport, query);
      const metrics = await client.get(`${route}/metrics`, NamespaceMetrics, query);
      print({ ...report, metrics }, options, () =>
        [describeMetrics(metrics), describeShadow(report), describeChoices(report)].join('\n\n'),
      );
    });
  });

const percent = (rate: number | null): string =>
  rate === null ? 'unknown' : `${(100 * rate).toFixed(1)}%`;
const whole = (value: number | null): string => value?.toFixed(0) ?? 'unknown';

function describeMetrics(metrics: NamespaceMetrics): string {
  const { since, recalls, use, contradictions, episodes, recovery } = metrics;
  return [
    `Since ${since}: ${counted(recalls.count, 'recall')}, ${counted(episodes.count, 'episode')}`,
    `  results used        ${percent(use.rate)} (${use.used} of ${use.retrieved})`,
    `  contradiction rate  ${percent(contradictions.rate)} (${contradictions.contradicted} in ${contradictions.memories} new memories)`,
    `  tokens an episode   ${whole(episodes.tokensPerEpisode)}`,
    `  recovery            ${percent(recovery.rate)} (${recovery.recovered} of ${recovery.attempts} after a failure)`,
  ].join('\n');
}

function describeShadow({ mode, shadow, outcomes }: ControllerReport): string {
  const { recalls, changed, tokens, proposedTokens, unseen, verdicts } = shadow;
  const arms = Object.entries({ acted: outcomes.acted, 'left alone': outcomes.leftAlone });
  return [
    `Mode ${mode}. It would have changed ${changed} of the ${counted(recalls, 'recall')} that it left alone.`,
    `  tokens              ${unseen > 0 ? 'at least ' : ''}${proposedTokens} in place of ${tokens}`,
    `  looked further      ${unseen}`,
    `  used results        kept in ${verdicts.same}, dropped in ${verdicts.worse}, unknown in ${verdicts.unknown}`,
    ...arms
      .filter(([, arm]) => arm.recalls > 0)
      .map(
        ([name, arm]) =>
          `  ${name.padEnd(20)}${percent(arm.successRate)} success, ${whole(arm.tokensPerRecall)} tokens a recall, in ${arm.recalls}`,
      ),
  ].join('\n');
}

function describeChoices({ choices, table }: ControllerReport): string {
  return [
    ...choices.map(
      ({ point, action, acted, decisions, proposedTokens }) =>
        `${point.padEnd(8)}${action.padEnd(13)}${(acted ? 'done' : 'proposed').padEnd(10)}${counted(decisions, 'time')}, ${counted(proposedTokens, 'token')}`,
    ),
    `Best depth by how scores fall: ${table.map(({ fall, action }) => `${fall} ${action}`).join(', ')}`,
  ].join('\n');
}
