import { bytesIn } from './bytes.js';
import type { Case } from './case.js';
import { readDataSet } from './data-set.js';
import type { Sample } from './sample.js';

export const said = (id: unknown, content = `Text of ${id}.`) => ({ id, role: 'user', content });

export const profile = (more = {}) => ({
  sessions: [{ id: 's', messages: [said('a'), said('b')] }],
  questions: [{ query: 'What?', evidence: ['a'] }],
  ...more,
});

export const lines = (...values: unknown[]) =>
  values.map((value) => JSON.stringify(value)).join('\n');

/** Bytes and text are the file itself, and anything else is written as indented JSON. */
export async function read(content: unknown, sample?: Sample) {
  const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
  const data = await readDataSet(
    bytesIn(Buffer.isBuffer(content) ? content : Buffer.from(text)),
    sample,
  );
  const cases: Case[] = [];
  for await (const each of data.cases()) cases.push(each);
  return { data, cases, first: cases[0]!, warnings: data.warnings };
}
