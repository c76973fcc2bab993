import { createHash } from 'node:crypto';
import { z } from 'zod';
import { MeaningCheck } from '#contracts';

interface Request {
  readonly prompt: string;
  readonly text: string;
}

/** The rows of one of a prompt's data blocks. */
export function rowsOf({ text }: Pick<Request, 'text'>, tag: string): unknown[] {
  const lines = text.split('\n');
  const block = lines.slice(lines.indexOf(`<${tag}>`) + 1, Math.max(0, lines.indexOf(`</${tag}>`)));
  return block.map((line) => JSON.parse(line));
}

const Line = z.object({
  line: z.number(),
  role: z.string(),
  speaker: z.string(),
  text: z.string(),
});
const Statement = z.object({ statement: z.number(), content: z.string(), type: z.string() });
const Memory = z.object({ number: z.number(), content: z.string() });

export function linesOf(request: Pick<Request, 'text'>, tag = 'transcript') {
  return z.array(Line).parse(rowsOf(request, tag));
}

export function statementsOf(request: Pick<Request, 'text'>) {
  return z.array(Statement).parse(rowsOf(request, 'statements'));
}

/** One item of an `extract` reply's `candidates`: by default, the line quoting itself. */
export function proposal(line: { line: number; speaker: string; text: string }, changes = {}) {
  const text = line.text.slice(0, 400).toWellFormed();
  const occurredAt = /\[(\d{4}[\d-]*)\]/.exec(text)?.[1] ?? null;
  return {
    citations: [{ line: line.line, quote: text }],
    subject: line.speaker,
    content: text,
    type: occurredAt ? 'event' : 'fact',
    occurredAt,
    ...changes,
  };
}

/** One item of a `verify` reply's `verdicts`: by default, a pass on every check. */
export function judgement(caseNumber: number, changes = {}) {
  return {
    case: caseNumber,
    ...Object.fromEntries(MeaningCheck.options.map((check) => [check, 'ok'])),
    reason: '',
    correctedContent: null,
    correctedSubject: null,
    correctedDate: null,
    ...changes,
  };
}

/** One item of a `classify` reply's `filings`: by default, new, under a topic that holds many. */
export function filing({ statement, content, type }: z.infer<typeof Statement>, changes = {}) {
  const keywords = wordsOf(content).slice(0, 6);
  return {
    statement,
    type,
    topicKey: 'note',
    value: content.slice(0, 100).toWellFormed(),
    singleValued: false,
    stance: 'affirms',
    relation: 'new',
    memory: null,
    formerValue: null,
    entities: [],
    keywords,
    questions: ['What', 'Who', 'When'].map((word) => `${word} ${keywords.join(' ')}?`),
    importance: 3,
    ...changes,
  };
}

/** The reply of a model that understands nothing and breaks no rule. */
export function wellBehaved(request: Request): unknown {
  switch (request.prompt) {
    case 'verify':
      return { verdicts: rowsOf(request, 'cases').map((_, index) => judgement(index + 1)) };
    case 'classify':
      return { filings: statementsOf(request).map((statement) => filing(statement)) };
    case 'review':
      return { findings: [] };
    case 'reflect':
      return { insights: [] };
    case 'procedure':
      return { goal: rowsOf(request, 'goal')[0], needed: [] };
    case 'summarise':
      return { goal: [], constraint: [], decision: [], figure: [], open: [], obsolete: [] };
    case 'rewrite':
      return { query: rowsOf(request, 'last')[0] };
    case 'filter':
      return { about: [] };
    case 'analyse':
      return { topicKeys: [], terms: [], people: [], hypothesis: rowsOf(request, 'query')[0] };
    case 'answer': {
      const [first] = z.array(Memory).parse(rowsOf(request, 'evidence'));
      return { cited: first ? [first.number] : [], known: !!first, answer: first?.content ?? '' };
    }
    default: {
      const human = linesOf(request).filter(({ role }) => role === 'human');
      return { candidates: human.map((line) => proposal(line)) };
    }
  }
}

/** Word counts hashed into `width` buckets: texts that share words lie close together. */
export function bagOfWords(text: string, width: number): number[] {
  const vector = new Array<number>(width).fill(0);
  const words = wordsOf(text);
  for (const word of words.length > 0 ? words : ['']) {
    vector[createHash('sha256').update(word).digest().readUInt32LE() % width]! += 1;
  }
  return vector;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]{1,20}/gu) ?? [];
}
