import type { Shortened } from '#contracts';
import { type RunningSummary, withOpeningGoal } from '#domain';
import {
  fitSummary,
  type NoteTaker,
  pack,
  summaryShareOf,
  summaryTokens,
  type Window,
} from '#working';
import { fillBlocks, type Material } from './blocks.js';

/** What memory may take of the free tokens when the turns could fill them all. */
const MEMORY_SHARE: number = 0.3;

/** Shares out what the last turn leaves among memory, the running summary and the other turns. */
export async function packContext(
  window: Window,
  material: Material,
  earlier: RunningSummary,
  taker: NoteTaker,
): Promise<Shortened & { recalled: string[] }> {
  const { free, maxTokens } = window;
  const needed =
    window.tokensOfRest(free) + summaryTokens(fitSummary(earlier, summaryShareOf(window)));
  const pool = Math.floor(Math.max(free * MEMORY_SHARE, free - needed));
  const { ids, ...blocks } = fillBlocks(material, pool, maxTokens);
  const { messages, tokens } = await pack({
    window,
    blocks,
    earlier,
    fills: true,
    notesAfter: async ({ dropped }) => withOpeningGoal(await taker.of(dropped), earlier.notes),
  });
  return { messages, tokens, recalled: ids };
}
