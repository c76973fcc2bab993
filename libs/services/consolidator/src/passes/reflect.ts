import type { MemoryId } from '#contracts';
import {
  distilRecurrence,
  gistOf,
  isInPlay,
  lastSaidAt,
  mayBeReflectedOn,
  type MemorySpan,
  reflectOn,
} from '#domain';
import { addUsage, NO_USAGE } from '#models';
import { REFLECTION_PROMPT, reflectWithModel } from '../model/index.js';
import type { Changed, Effect, Review } from '../pass.js';
import { BY_RULES, type Proposal, proposing } from './propose.js';

const OF_ITS_CHAIN: number = 40;
/** A step's calls for reflections, which go to its most important memories. */
const CALLS_A_STEP: number = 4;

const isDerived = ({ assertions }: MemorySpan): boolean => assertions[0].said.origin === 'derived';

/** What somebody said, the latest first, each with its neighbours that somebody said. */
function saidAmong(
  changed: readonly Changed[],
): { memory: MemorySpan; related: MemorySpan[]; derived: MemorySpan[] }[] {
  return changed
    .filter(({ memory }) => !isDerived(memory))
    .map(({ memory, near }) => {
      const all = near.map((each) => each.memory);
      return {
        memory,
        related: all.filter((span) => !isDerived(span)),
        derived: all.filter(isDerived),
      };
    })
    .sort((a, b) => lastSaidAt(b.memory) - lastSaidAt(a.memory));
}

/** Makes one fact of an event that recurs. */
export async function distil({
  profile,
  changed,
  run,
  settings,
  giveWay,
}: Review): Promise<Effect> {
  const proposals: Proposal[] = [];
  const chains = new Map<string, MemorySpan[]>();
  for (const { memory, related } of settings.derive ? saidAmong(changed) : []) {
    const { chain, classification } = memory.assertions[0].said;
    if (
      classification.type !== 'event' ||
      proposals.some(({ evidence }) => evidence.includes(memory.id))
    )
      continue;
    const alike =
      chains.get(chain) ??
      (await profile.read(({ memories }) => memories.latestOf(chain, OF_ITS_CHAIN))).filter(
        isInPlay,
      );
    chains.set(chain, alike);
    const derived = distilRecurrence(memory, [...related, ...alike]);
    if (derived) proposals.push({ ...derived, producer: BY_RULES });
    await giveWay();
  }
  return proposing(proposals, run);
}

/** Notes the themes that a person returns to, and with a model, what memories show together. */
export async function reflect({
  changed,
  run,
  settings,
  model,
  signal,
  giveWay,
}: Review): Promise<Effect> {
  const said = settings.derive ? saidAmong(changed) : [];
  const proposals: Proposal[] = [];
  for (const { memory, related } of said) {
    proposals.push(
      ...reflectOn(memory, related).map((derived) => ({ ...derived, producer: BY_RULES })),
    );
    await giveWay();
  }
  if (!model) return proposing(proposals, run);

  const producer = { model: model.name, prompt: REFLECTION_PROMPT };
  const seen = new Set<MemoryId>();
  let [usage, calls] = [NO_USAGE, 0];
  for (const { memory, related, derived: known } of said.sort(
    (a, b) => gistOf(b.memory).importance - gistOf(a.memory).importance,
  )) {
    if (calls === CALLS_A_STEP || seen.has(memory.id) || !mayBeReflectedOn(memory)) continue;
    const group = [memory, ...related];
    for (const { id } of group) seen.add(id);
    const heard = await reflectWithModel(model, group, known, signal);
    const shown = [...group, ...known].map(({ id }) => id);
    proposals.push(...heard.derived.map((derived) => ({ ...derived, producer, shown })));
    [usage, calls] = [addUsage(usage, heard.usage), calls + Math.min(1, heard.usage.calls)];
  }
  return proposing(proposals, run, usage);
}
