import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

/** Brotli, over a line of JSON that lists each path with its size (null for a folder), and then the files. */
export function pack(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = paths.map((path) =>
    statSync(join(folder, path)).isFile() ? readFileSync(join(folder, path)) : null,
  );
  const list = `${JSON.stringify(paths.map((path, at) => [path, files[at]?.length ?? null]))}\n`;
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 9 };
  const whole = Buffer.concat([Buffer.from(list), ...files.filter((file) => file !== null)]);
  return brotliCompressSync(whole, { params });
}

export function unpack(packed: Buffer, folder: string) {
  const whole = brotliDecompressSync(packed);
  let at = whole.indexOf('\n') + 1;
  for (const [path, size] of JSON.parse(whole.toString('utf8', 0, at))) {
    if (size === null) mkdirSync(join(folder, path), { mode: 0o700 });
    else writeFileSync(join(folder, path), whole.subarray(at, (at += size)), { mode: 0o600 });
  }
}
