import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { z } from 'zod';
import { Models } from '#runtime';
import { readSettings } from '#settings';
import { Metrics } from '#telemetry';

/** The product's default models, with every answer kept in a folder for the next run. */
export class RememberedModels {
  private readonly models = new Models(readSettings({}), new Metrics());
  private readonly file: string;
  private readonly answers: Map<string, Float32Array | number | undefined>;

  constructor(folder: string) {
    this.file = join(folder, 'answers.bin');
    this.answers = existsSync(this.file) ? deserialize(readFileSync(this.file)) : new Map();
  }

  async embed(text: string): Promise<Float32Array> {
    if (!this.answers.has(text))
      this.answers.set(text, (await this.models.embedder.embed([text]))[0]);
    return z.instanceof(Float32Array).parse(this.answers.get(text));
  }

  async judge(query: string, passages: string[]): Promise<number[]> {
    const keyOf = (passage: string) => `${query}\0${passage}`;
    const missing = passages.filter((passage) => !this.answers.has(keyOf(passage)));
    const logits = missing.length > 0 ? await this.models.reranker!.score(query, missing, {}) : [];
    missing.forEach((passage, at) => this.answers.set(keyOf(passage), logits[at]));
    return passages.map((passage) => Number(this.answers.get(keyOf(passage))));
  }

  async close() {
    writeFileSync(this.file, serialize(this.answers));
    await this.models.close();
  }
}
