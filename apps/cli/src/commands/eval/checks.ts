import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { type Baseline, type DataSet, EvalError, readBaseline } from '#eval';
import { saveWhole } from '../../client/files.js';
import type { Options } from './options.js';

/** Refuses a check that could not fail, or a baseline that could not be saved, before the long part. */
export async function prepareChecks(
  { outlines }: DataSet,
  options: Options,
): Promise<Baseline | undefined> {
  const hasEvidence = outlines.some(({ questions }) => questions.some((each) => each.hasEvidence));
  if (options.minRecall !== undefined && !hasEvidence)
    throw new EvalError('--min-recall needs questions with "evidence", and none has any.');
  if (options.saveBaseline !== undefined) {
    if (!hasEvidence && outlines.every(({ asks }) => asks === 0))
      throw new EvalError('--save-baseline needs questions with "evidence", or steps that ask.');
    await checkWritable(options.saveBaseline);
  }
  if (options.baseline === undefined) return undefined;

  const baseline = await readBaseline(options.baseline);
  const chosen = new Map(outlines.map((outline) => [outline.name, outline]));
  const applies = baseline.known.some(({ profile, key, recalled }) => {
    const { asks = 0, questions = [] } = chosen.get(profile) ?? {};
    return recalled.length > 0 && (asks > 0 || questions.some((question) => question.key === key));
  });
  if (applies) return baseline;
  throw new EvalError(
    `${options.baseline} records nothing that this run asks. Is it of other data?`,
  );
}

export async function saveBaseline(path: string, { known, ...head }: Baseline): Promise<void> {
  // A question a line, so that a change to the file can be reviewed.
  const lines = known.map((each) => JSON.stringify(each)).join(',\n');
  const text = `${JSON.stringify(head).slice(0, -1)},"known":[\n${lines}\n]}\n`;
  await saveWhole(path, () => Promise.resolve(Readable.from([Buffer.from(text)])), buffer);
}

async function checkWritable(path: string): Promise<void> {
  if (['', '-'].includes(path)) throw new EvalError('--save-baseline needs the name of a file.');
  await access(dirname(path), constants.W_OK).catch(() => {
    throw new EvalError(`Cannot write ${path}: its folder is missing, or not writable.`);
  });
  const existing = await stat(path).catch(() => null);
  if (!existing || (existing.isFile() && existing.size === 0)) return;
  if (existing.isFile() && (await readBaseline(path).catch(() => null))) return;
  throw new EvalError(
    `${path} exists and is not a baseline, so it is left alone. Name another file.`,
  );
}
