import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
import { locate, type Tool } from './tools.js';

export const ROOT = join(import.meta.dirname, '..', '..');

export const scratch = mkdtempSync(join(tmpdir(), 'annals-deploy-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

let files = 0;

/** Writes the value to a file as JSON, which every tool here reads as YAML. */
export function fileOf(value: unknown) {
  const path = join(scratch, `${++files}.yaml`);
  writeFileSync(path, JSON.stringify(value));
  return path;
}

/** The tool gets none of the caller's environment, so it can find no cluster of theirs. */
export async function run(tool: Tool, args: string[], variables: Record<string, string> = {}) {
  const env = { PATH: process.env.PATH, HOME: scratch, ...variables };
  const options = { env, cwd: ROOT, maxBuffer: 1 << 26 };
  return (await promisify(execFile)(locate(tool), args, options)).stdout;
}
