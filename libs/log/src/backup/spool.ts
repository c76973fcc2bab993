import { randomBytes, randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { Key } from '../keys/key.js';

const BLOCK_CHARACTERS: number = 256 * 1024;

/** Where a text lies in a spool. */
export interface Spot {
  readonly block: number;
  readonly from: number;
  readonly to: number;
}

/**
 * Holds text between a transaction and a peer that may be slow. Its file has no name, and is
 * encrypted with a key that only this object has, so nothing readable is left however it ends.
 */
export class Spool {
  private readonly key = new Key(randomBytes(32));
  /** Where each written block ends in the file. */
  private readonly ends: number[] = [];
  private readonly recent = new LRUCache<number, string>({ max: 16 });
  private unwritten = '';

  private constructor(private readonly file: FileHandle) {}

  static async open(folder: string = tmpdir()): Promise<Spool> {
    const path = join(folder, `annals-spool-${randomUUID()}`);
    const file = await open(path, 'wx+', 0o600);
    await rm(path);
    return new Spool(file);
  }

  /** All that `fill` writes, as a stream that is begun only once `fill` has finished. */
  static async through(
    fill: (write: (text: string) => Promise<unknown>) => Promise<void>,
    folder?: string,
  ): Promise<Readable> {
    const spool = await Spool.open(folder);
    try {
      await fill((text) => spool.write(text));
    } catch (error) {
      await spool.close();
      throw error;
    }
    return Readable.from(spool.blocks(), { objectMode: false }).once(
      'close',
      () => void spool.close(),
    );
  }

  /** `text` must be well formed, as JSON is. */
  async write(text: string): Promise<Spot> {
    const from = this.unwritten.length;
    const spot = { block: this.ends.length, from, to: from + text.length };
    this.unwritten += text;
    if (spot.to < BLOCK_CHARACTERS) return spot;
    const sealed = this.key.seal(
      deflateRawSync(this.unwritten, { level: 1 }),
      `block ${spot.block}`,
    );
    await this.file.writeFile(sealed);
    this.ends.push((this.ends.at(-1) ?? 0) + sealed.length);
    this.unwritten = '';
    return spot;
  }

  async read({ block, from, to }: Spot): Promise<string> {
    return (await this.block(block)).slice(from, to);
  }

  async close(): Promise<void> {
    await this.file.close();
  }

  private async *blocks(): AsyncGenerator<string> {
    for (let index = 0; index <= this.ends.length; index++) yield await this.block(index);
  }

  private async block(index: number): Promise<string> {
    const [start = 0, end] = [this.ends[index - 1], this.ends[index]];
    if (end === undefined) return this.unwritten;
    const known = this.recent.get(index);
    if (known !== undefined) return known;
    const { buffer } = await this.file.read(Buffer.alloc(end - start), 0, end - start, start);
    const text = inflateRawSync(this.key.open(buffer, `block ${index}`)).toString();
    this.recent.set(index, text);
    return text;
  }
}
