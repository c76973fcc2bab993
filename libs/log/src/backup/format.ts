import { z } from 'zod';
import { type Expectation, type Line, LineError, parseLine, readLines } from './json-lines.js';

export const BACKUP: Expectation = {
  kind: 'backup',
  format: 1,
  maxLineBytes: 2 ** 28,
  mayBeEdited: false,
};

export const BackupHeader = z.object({
  annals: z.literal('backup'),
  format: z.number(),
  release: z.string(),
  takenAt: z.iso.datetime(),
  /** The rows fit the tables as these left them. */
  migrations: z.array(z.string()),
});
export type BackupHeader = z.infer<typeof BackupHeader>;

export const BackupRow = z.object({ table: z.string(), row: z.record(z.string(), z.unknown()) });
export type BackupRow = z.infer<typeof BackupRow>;

export interface BackupSummary extends BackupHeader {
  readonly namespaces: number;
  readonly profiles: number;
  readonly events: number;
}

/** Reads a backup to its end, and throws a `LineError` unless it is whole. */
export async function readBackup(
  bytes: AsyncIterable<Uint8Array>,
  take: (row: BackupRow, line: Line) => Promise<void> | void = () => undefined,
): Promise<BackupSummary> {
  let header: BackupHeader | undefined;
  const rows = new Map<string, number>();
  for await (const line of readLines(bytes, BACKUP)) {
    if (!header) {
      header = parseLine(BackupHeader, line);
      continue;
    }
    const row = parseLine(BackupRow, line);
    rows.set(row.table, (rows.get(row.table) ?? 0) + 1);
    await take(row, line);
  }
  if (!header) throw new LineError(1, 'the backup has no header.');
  const count = (table: string): number => rows.get(table) ?? 0;
  return {
    ...header,
    namespaces: count('namespaces'),
    profiles: count('profiles'),
    events: count('events'),
  };
}
