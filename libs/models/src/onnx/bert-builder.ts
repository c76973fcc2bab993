import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Builder } from '../local/model-files.js';
import { readBertConfig } from './bert-config.js';

/** Builds in a thread of its own, for it takes seconds of CPU. */
export const BERT_BUILDER: Builder = {
  file: 'onnx/annals_int8_v1.onnx',

  async check(config) {
    await readBertConfig(config);
  },

  async build({ config, tensors }, path, signal) {
    const worker = new Worker(createRequire(import.meta.url).resolve('#workers/build-onnx'), {
      argv: [config, tensors, path],
      execArgv: [],
    });
    try {
      const exit: unknown[] = await once(worker, 'exit', { signal });
      if (exit[0] !== 0) throw new Error('the thread ended early');
    } catch (cause) {
      throw new Error('could not build an ONNX file', { cause });
    } finally {
      // An error that comes once the wait is called off must not end the process.
      await worker.on('error', () => undefined).terminate();
    }
  },
};
