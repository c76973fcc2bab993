import type { Ingestion } from '#contracts';
import { sumOf } from '#wire';
import type { Target } from '../../client/connect.js';
import { describeIngestion } from '../../print/describe.js';
import { print } from '../../print/text.js';

/** Prints their sum. Returns what to tell the user of those that did not finish. */
export function report(ingestions: readonly Ingestion[], options: Target, skipped = 0): string[] {
  const sum = sumOf(ingestions);
  const total = {
    id: ingestions[0]?.id,
    ids: ingestions.map(({ id }) => id),
    ...sum,
    messages: { ...sum.messages, skipped: sum.messages.skipped + skipped },
  };
  print(total, options, describeIngestion);
  const unfinished = ingestions.filter(({ status }) => status !== 'done').map(({ id }) => id);
  return unfinished.length > 0
    ? [`To try again, with the same --profile: annals retry ${unfinished.join(' ')}`]
    : [];
}
