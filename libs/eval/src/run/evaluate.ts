import { randomUUID } from 'node:crypto';
import { Health } from '#contracts';
import type { DataSet } from '../data/data-set.js';
import { EvalError } from '../eval-error.js';
import { type Address, Remote } from './remote.js';
import { RemoteProfile } from './remote-profile.js';
import { type Column, type Ingested, type NoMemoryRow, Trial, type TrialOptions } from './trial.js';

/**
 * New profiles under names that nobody else has, or those that a server holds already: each under
 * its name in the file, or all under the one given. Those are only read.
 */
export type Placement =
  | { readonly profiles: 'new'; readonly keep: boolean }
  | { readonly profiles: 'existing'; readonly name?: string | undefined };

export interface EvaluationOptions extends TrialOptions {
  readonly placement: Placement;
  readonly signal?: AbortSignal | undefined;
  /** Told of a profile that is left on the server, and why if it should have been erased. */
  readonly onLeft?: (name: string, storedAs: string, failure?: string) => void;
}

export interface Evaluation {
  readonly server: Pick<Health, 'embedding' | 'languageModel'>;
  readonly ingested: Ingested;
  readonly columns: readonly Column[];
  readonly noMemory: readonly NoMemoryRow[];
}

/** Refuses, before anything is sent, data that cannot be run in this way. */
export function checkPlacement({ outlines }: DataSet, { profiles }: Placement): void {
  for (const { place, messages, writes } of outlines) {
    if (profiles === 'existing' && writes > 0)
      throw new EvalError(
        `${place} has steps that write or erase, and an existing profile is only read.`,
      );
    if (profiles === 'new' && messages + writes === 0)
      throw new EvalError(
        `${place} has no messages to recall from. Give it "sessions", or ask a server's profile with --url and --profile.`,
      );
  }
}

export async function evaluate(
  data: DataSet,
  address: Address,
  ways: readonly Pick<Column, 'label' | 'request'>[],
  options: EvaluationOptions,
): Promise<Evaluation> {
  const { placement, signal, onProgress } = options;
  checkPlacement(data, placement);
  const remote = new Remote(address, signal, (seconds) =>
    onProgress?.(`Waiting ${seconds} s, as the server asks.`),
  );
  const { embedding, languageModel } = (await remote.call('GET', '/readyz', Health)).body;
  const prefix = `eval-${randomUUID()}`;
  let number = 0;
  const profileFor = (name: string): RemoteProfile =>
    new RemoteProfile(
      remote,
      placement.profiles === 'new' ? `${prefix}-${number}` : (placement.name ?? name),
    );
  if (placement.profiles === 'existing')
    for (const { name } of data.outlines) await checkExists(profileFor(name));
  // A key that may not read is refused here, before it has written anything.
  else await profileFor('').exists();

  const trial = new Trial(ways, {
    ...options,
    onProgress: (doing) => onProgress?.(`[${number}/${data.outlines.length}] ${doing}`),
  });
  for await (const each of data.cases()) {
    number++;
    const profile = profileFor(each.name);
    try {
      if (placement.profiles === 'new') await trial.ingest(profile, each);
      await trial.play(profile, each);
      await trial.ask(profile, each);
    } finally {
      if (placement.profiles === 'new') await leave(profile, each.name, placement.keep, options);
    }
  }
  const { ingested, columns, noMemory } = trial;
  return { server: { embedding, languageModel }, ingested, columns, noMemory };
}

/** One that does not exist reads as empty, which would look like a recall of nothing. */
async function checkExists(profile: RemoteProfile): Promise<void> {
  if (!(await profile.exists()))
    throw new EvalError(
      `The server has no profile "${profile.name}". Check its name and namespace.`,
    );
}

async function leave(
  profile: RemoteProfile,
  name: string,
  keep: boolean,
  { onLeft }: EvaluationOptions,
): Promise<void> {
  try {
    if (keep) onLeft?.(name, profile.name);
    else await profile.eraseAll();
  } catch (error) {
    onLeft?.(name, profile.name, error instanceof Error ? error.message : String(error));
  }
}
