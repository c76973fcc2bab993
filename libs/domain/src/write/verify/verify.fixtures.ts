import { MessageId } from '#contracts';
import type { Candidate, PartOrigin } from '#contracts';
import { parseMoment } from '../../time/index.js';
import type { Turn } from '../turn.js';
import { checkCandidate } from './check-candidate.js';

const WEDNESDAY = parseMoment('2021-03-10T12:00:00Z');
const ORIGINS: PartOrigin[] = [
  'assistant',
  'tool',
  'system',
  'reasoning',
  'summary',
  'injected',
  'remembered',
];

export const idOf = (index: number) =>
  MessageId.parse(`00000000-0000-4000-8000-${String(index).padStart(12, '0')}`);

/**
 * A conversation in one line: turns are parted by ` | ` and may start with `Ana> ` or
 * `assistant> `. What lies in «» is quoted; with no such marks, every turn is quoted whole.
 */
export function scene(script: string, content: string, fields: Partial<Candidate> = {}) {
  const lines = script.split(' | ').map((line) => /^(?:(\w+)> )?(.*)$/s.exec(line)!);
  const turns = lines.map(([, voice, text], index): Turn => {
    const origin = ORIGINS.find((known) => known === voice);
    const speaker = origin ? null : (voice ?? null);
    return {
      id: idOf(index),
      origin: origin ?? 'human',
      speaker,
      text: text!.replace(/[«»]/g, ''),
      said: WEDNESDAY,
    };
  });
  const citations = lines.flatMap(([, , text], index) => {
    const quotes = script.includes('«')
      ? [...text!.matchAll(/«(.*?)»/gs)].map(([, quote]) => quote!)
      : [text!];
    return quotes.map((quote) => ({ messageId: idOf(index), quote }));
  });
  const subject = /^(?:the )?user\b/i.test(content)
    ? 'user'
    : (/^(?:The )?([\p{Script=Latin}]+)/u.exec(content)?.[1] ?? 'user');
  const candidate: Candidate = {
    content,
    subject,
    type: 'fact',
    occurredAt: null,
    citations,
    ...fields,
  };
  return { candidate, turns };
}

export function verdictOn(script: string, content: string, fields: Partial<Candidate> = {}) {
  const { candidate, turns } = scene(script, content, fields);
  return checkCandidate(candidate, turns);
}

/** Rows of `script => content`, a line each. */
export function rows(table: string) {
  return table
    .trim()
    .split('\n')
    .map((row): [string, string] => {
      const [script = '', content = ''] = row.trim().split(' => ');
      return [script, content];
    });
}
