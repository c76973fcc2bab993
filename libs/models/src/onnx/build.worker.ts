import { readFile, writeFile } from 'node:fs/promises';
import { readBertConfig } from './bert-config.js';
import { bertClassifier } from './bert-graph.js';
import { readSafetensors } from './safetensors.js';

const [config = '', tensors = '', path = ''] = process.argv.slice(2);
const graph = bertClassifier(
  await readBertConfig(config),
  readSafetensors(await readFile(tensors)),
);
await writeFile(path, graph.encode());
