import { existsSync } from 'node:fs';
import { basename, isAbsolute, join, resolve } from 'node:path';
import { digestOf, discard, isIntact, writeWhole } from './cached-download.js';
import { cachePath, fromHub, isAbsent, type ModelSource } from './hub.js';

export interface ModelFiles {
  /** The same for the same model, wherever its files lie. */
  readonly name: string;
  readonly tokenizer: string;
  readonly tokenizerConfig: string;
  readonly weights: string;
}

export interface Checkpoint {
  readonly config: string;
  readonly tensors: string;
}

/** Makes an ONNX file for a model that is published without one. */
export interface Builder {
  /** The name of what it makes, which changes whenever the content would. */
  readonly file: string;
  /** Throws for a model that it cannot build, before the tensors are downloaded. */
  check(config: string): Promise<void>;
  build(checkpoint: Checkpoint, path: string, signal: AbortSignal): Promise<void>;
}

export interface Weights {
  /** The ONNX files that will do, the best first. */
  readonly files: readonly string[];
  readonly builder?: Builder;
}

const HUB_NAME: RegExp = /^\w[\w.-]*(?:\/\w[\w.-]*)?$/;
const CONFIG: string = 'config.json';
const TENSORS: string = 'model.safetensors';

export async function locateModel(
  source: ModelSource,
  weights: Weights,
  signal: AbortSignal,
): Promise<ModelFiles> {
  const { model } = source;
  const isFolder =
    isAbsolute(model) || !HUB_NAME.test(model) || existsSync(join(model, 'tokenizer.json'));
  if (isFolder) return inFolder(source, weights, signal);
  return {
    name: model,
    tokenizerConfig: await fromHub(source, ['tokenizer_config.json'], signal),
    tokenizer: await fromHub(source, ['tokenizer.json'], signal),
    weights: await weightsFromHub(source, weights, signal),
  };
}

async function inFolder(
  { model, cacheDirectory }: ModelSource,
  { files, builder }: Weights,
  signal: AbortSignal,
): Promise<ModelFiles> {
  const folder = resolve(model);
  const find = (names: readonly string[]): string => {
    const path = names.map((name) => join(folder, name)).find((each) => existsSync(each));
    if (path === undefined) throw new Error(`${folder} holds no ${names.join(' or ')}`);
    return path;
  };
  const onnx = [...files, ...files.map((file) => basename(file))];
  const found = find(builder ? [...onnx, TENSORS] : onnx);
  const described = {
    // A folder's name says nothing of what has been put in it since.
    name: `${basename(folder)}-${(await digestOf(found)).slice(0, 12)}`,
    tokenizer: find(['tokenizer.json']),
    tokenizerConfig: find(['tokenizer_config.json']),
  };
  if (!builder || basename(found) !== TENSORS) return { ...described, weights: found };

  const checkpoint = { config: find([CONFIG]), tensors: found };
  const configured = (await digestOf(checkpoint.config)).slice(0, 12);
  const built = join(cacheDirectory, '.built', `${described.name}-${configured}`, builder.file);
  if (!(await isIntact(built))) {
    await builder.check(checkpoint.config);
    await writeWhole(built, (partial) => builder.build(checkpoint, partial, signal));
  }
  return { ...described, weights: built };
}

async function weightsFromHub(
  source: ModelSource,
  { files, builder }: Weights,
  signal: AbortSignal,
): Promise<string> {
  if (!builder) return fromHub(source, files, signal);
  const built = cachePath(source, builder.file);
  if (await isIntact(built)) return built;
  try {
    return await fromHub(source, files, signal);
  } catch (error) {
    if (!isAbsent(error)) throw error;
  }
  const config = await fromHub(source, [CONFIG], signal);
  await builder.check(config);
  const tensors = await fromHub(source, [TENSORS], signal);
  await writeWhole(built, (partial) => builder.build({ config, tensors }, partial, signal));
  // They are four times the size of what was built, and would end up in every image.
  await discard(tensors);
  return built;
}
