import { existsSync } from 'node:fs';
import { basename, isAbsolute, join, resolve } from 'node:path';
import { digestOf, download, DownloadRefused, isIntact } from './cached-download.js';

export interface ModelSource {
  /** A Hugging Face name, or a folder. */
  readonly model: string;
  readonly cacheDirectory: string;
  readonly hubUrl: string;
}

export interface ModelFiles {
  /** The same for the same model, wherever its files lie. */
  readonly name: string;
  readonly tokenizer: string;
  readonly tokenizerConfig: string;
  readonly weights: string;
}

const HUB_NAME: RegExp = /^\w[\w.-]*(?:\/\w[\w.-]*)?$/;
const HUB_WEIGHTS: readonly string[] = ['onnx/model_quantized.onnx', 'onnx/model.onnx'];
const FOLDER_WEIGHTS: readonly string[] = [...HUB_WEIGHTS, 'model_quantized.onnx', 'model.onnx'];

export async function locateModel(source: ModelSource, signal: AbortSignal): Promise<ModelFiles> {
  const { model } = source;
  const isFolder =
    isAbsolute(model) || !HUB_NAME.test(model) || existsSync(join(model, 'tokenizer.json'));
  if (isFolder) return inFolder(resolve(model));
  return {
    name: model,
    tokenizerConfig: await fromHub(source, ['tokenizer_config.json'], signal),
    tokenizer: await fromHub(source, ['tokenizer.json'], signal),
    weights: await fromHub(source, HUB_WEIGHTS, signal),
  };
}

async function inFolder(folder: string): Promise<ModelFiles> {
  const find = (files: readonly string[]): string => {
    const path = files.map((file) => join(folder, file)).find((each) => existsSync(each));
    if (path === undefined) throw new Error(`${folder} holds no ${files.join(' or ')}`);
    return path;
  };
  const weights = find(FOLDER_WEIGHTS);
  return {
    // A folder's name says nothing of what has been put in it since.
    name: `${basename(folder)}-${(await digestOf(weights)).slice(0, 12)}`,
    tokenizer: find(['tokenizer.json']),
    tokenizerConfig: find(['tokenizer_config.json']),
    weights,
  };
}

/** The path of the first of `files` that is cached, or else of the first that the hub has. */
async function fromHub(
  { model, cacheDirectory, hubUrl }: ModelSource,
  files: readonly string[],
  signal: AbortSignal,
): Promise<string> {
  const pathOf = (file: string): string => join(cacheDirectory, model, file);
  for (const file of files) if (await isIntact(pathOf(file))) return pathOf(file);

  let cause: unknown;
  for (const file of files) {
    const url = `${hubUrl.replace(/\/$/, '')}/${model}/resolve/main/${file}`;
    try {
      await download(url, pathOf(file), { signal });
      return pathOf(file);
    } catch (error) {
      cause = error;
      if (!(error instanceof DownloadRefused && [403, 404].includes(error.status))) break;
    }
  }
  throw new Error(`could not download ${files.join(' or ')} of ${model}`, { cause });
}
