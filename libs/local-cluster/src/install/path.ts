import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function allOnPath(program: string): string[] {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => folder !== '')
    .map((folder) => join(folder, program))
    .filter((path) => existsSync(path));
}

export const onPath = (program: string): string | undefined => allOnPath(program)[0];

/** The highest version first, where the names hold one. */
export function foldersIn(parent: string): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name));
}
