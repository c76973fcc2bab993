import type { Usage } from '#contracts';
import {
  chainKey,
  type Derived,
  gistOf,
  groupBy,
  INSIGHT_PREFIX,
  mayBeReflectedOn,
  type MemorySpan,
  reflectionOf,
} from '#domain';
import { type ChatModel, dataBlock, NO_USAGE, reachesBound } from '#models';
import { askOrPass, presentMemory } from './ask-or-pass.js';
import {
  MAX_EVIDENCE,
  MAX_INSIGHT_LENGTH,
  MAX_INSIGHTS,
  reflectionPrompt,
} from './reflection.prompt.js';

const GROUP = { least: 3, most: 24 } as const;
const MAX_KNOWN: number = 10;

/** Insights over related memories, the most relevant first. `known` are earlier reflections. */
export async function reflectWithModel(
  model: ChatModel,
  group: readonly MemorySpan[],
  known: readonly MemorySpan[],
  signal?: AbortSignal,
): Promise<{ derived: Derived[]; usage: Usage }> {
  const shown = [...new Map(group.map((span) => [span.id, span])).values()]
    .filter(mayBeReflectedOn)
    .slice(0, GROUP.most)
    .sort((a, b) => a.validFrom - b.validFrom);
  if (shown.length < GROUP.least) return { derived: [], usage: NO_USAGE };
  const rows = shown.map((span, i) => ({ memory: i + 1, ...presentMemory(span) }));
  const data = `${dataBlock('known', knownRowsOf(known))}\n${dataBlock('memories', rows)}`;
  const { reply, usage } = await askOrPass(model, reflectionPrompt, data, signal);

  const sound = (reply?.insights ?? []).slice(0, MAX_INSIGHTS).flatMap((insight) => {
    const numbers = [...new Set(insight.evidence)].slice(0, MAX_EVIDENCE);
    const evidence = numbers.flatMap((number) => shown[number - 1] ?? []);
    const isWhole =
      evidence.length === numbers.length && !reachesBound(insight.content, MAX_INSIGHT_LENGTH);
    return (isWhole ? reflectionOf(insight, evidence) : null) ?? [];
  });
  const byTheme = groupBy(sound, ({ candidate }) => chainKey(candidate.classification));
  return { derived: [...byTheme.values()].map(([first]) => first), usage };
}

function knownRowsOf(known: readonly MemorySpan[]): object[] {
  return known
    .flatMap((span) => {
      const { topicKey } = gistOf(span).wording.said.classification;
      const theme = topicKey.slice(INSIGHT_PREFIX.length);
      return topicKey.startsWith(INSIGHT_PREFIX) ? [{ theme, ...presentMemory(span) }] : [];
    })
    .slice(0, MAX_KNOWN);
}
