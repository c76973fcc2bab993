import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { type Handler, startScriptedHub } from '../scripted/hub.fixtures.js';
import { download } from './cached-download.js';
import { locateModel } from './model-files.js';

const WEIGHTS = { files: ['onnx/model_quantized.onnx', 'onnx/model.onnx'] };

async function startHub(handle: Handler = (file, response) => response.end(`all of ${file}`)) {
  const hub = await startScriptedHub(handle);
  const locate = (model = 'acme/tiny') =>
    locateModel({ ...hub, model }, WEIGHTS, new AbortController().signal);
  return { ...hub, locate };
}

describe('model files', () => {
  it('are downloaded once, and then need no hub', async () => {
    const { asked, locate } = await startHub();
    const files = await locate();
    expect(await locate()).toEqual(files);
    expect(asked).toEqual(['tokenizer_config.json', 'tokenizer.json', 'onnx/model_quantized.onnx']);
  });

  it('fall back to the full weights, and do not ask for the others again', async () => {
    const { asked, locate } = await startHub((file, response) =>
      response.writeHead(file.includes('quantized') ? 404 : 200).end(file),
    );
    await locate();
    asked.length = 0;
    expect(await readFile((await locate()).weights, 'utf8')).toBe('onnx/model.onnx');
    expect(asked).toEqual([]);
  });

  it('are whole when several fetch them at once', async () => {
    const { locate, cacheDirectory } = await startHub();
    const [files] = await Promise.all([locate(), locate(), locate()]);
    expect(await readFile(files.tokenizer, 'utf8')).toBe('all of tokenizer.json');
    expect((await readdir(cacheDirectory, { recursive: true })).join()).not.toContain('partial');
  });

  it('are fetched again when the cached copy is damaged', async () => {
    const { locate } = await startHub();
    await writeFile((await locate()).weights, 'all of');
    expect(await readFile((await locate()).weights, 'utf8')).toMatch(/onnx$/);
  });

  it.each<[string, Handler]>([
    ['stalls', (_, response) => response.write('half')],
    ['breaks off', (_, response) => response.write('half', () => response.destroy())],
    ['is a web page', (_, response) => response.setHeader('content-type', 'text/html').end('Hi')],
  ])('leave nothing behind when a download %s', async (_, handle) => {
    const { hubUrl, cacheDirectory } = await startHub(handle);
    const path = join(cacheDirectory, 'file');
    await expect(download(hubUrl, path, { stallMs: 300 })).rejects.toThrow();
    expect(await readdir(cacheDirectory)).toEqual([]);
  });

  it('in a folder are named for their weights', async () => {
    const { asked, locate, cacheDirectory: folder } = await startHub();
    await expect(locate(folder)).rejects.toThrow('holds no onnx/model_quantized.onnx');
    for (const file of ['tokenizer.json', 'tokenizer_config.json', 'model.onnx']) {
      await writeFile(join(folder, file), 'first');
    }
    const { name } = await locate(folder);
    await writeFile(join(folder, 'model.onnx'), 'second');
    expect((await locate(folder)).name).not.toBe(name);
    expect(asked).toEqual([]);
  });
});
