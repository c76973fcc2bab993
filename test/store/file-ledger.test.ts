import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { FileLedger } from '#bus';
import { LedgerEntry } from '#contracts';
import { temporaryFolder } from '../support/harness.js';

const entry = () =>
  LedgerEntry.parse({
    ...{ format: 1, id: randomUUID(), part: 0, scope: 'profile', erasedAt: '2026-01-01T00:00:00Z' },
    ...{
      namespaceId: randomUUID(),
      profileId: randomUUID(),
      nameHash: null,
      ids: [],
      tombstones: [],
    },
  });

async function entriesOf(ledger: FileLedger) {
  const entries = [];
  for await (const each of ledger.entries()) entries.push(each);
  return entries;
}

it('reads past a line that a crash cut short, and stops at one that it does not know', async () => {
  const ledger = new FileLedger(join(temporaryFolder(), 'new folder', 'erasures.jsonl'));
  const [first, second] = [entry(), entry()];
  expect(await entriesOf(ledger)).toEqual([]);
  await ledger.append([first]);
  appendFileSync(ledger.place, `\n${JSON.stringify(second).slice(0, 50)}`);
  await ledger.append([second]);
  expect(await entriesOf(ledger)).toEqual([first, second]);
  appendFileSync(ledger.place, '\n{"format":2}');
  await expect(entriesOf(ledger)).rejects.toThrow(/Line 5 /);
});
