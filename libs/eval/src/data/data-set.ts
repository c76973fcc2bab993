import { at, EvalError } from '../eval-error.js';
import { type Bytes, bytesOf } from './bytes.js';
import type { Case } from './case.js';
import { documentsIn } from './documents.js';
import { type Findings, readCase } from './read-case.js';
import { choose, type Outline, type Sample } from './sample.js';

const FAULTS_SHOWN: number = 10;

/** A file that has been checked from end to end, and is read again a profile at a time. */
export interface DataSet {
  readonly outlines: readonly Outline[];
  readonly warnings: readonly string[];
  cases(): AsyncGenerator<Case>;
}

export function openDataSet(path: string, sample: Sample = {}): Promise<DataSet> {
  const opening = bytesOf(path).then((bytes) => readDataSet(bytes, sample));
  return at(path === '-' ? 'standard input' : path, opening);
}

export async function readDataSet(bytes: Bytes, sample: Sample = {}): Promise<DataSet> {
  const findings: Findings = { faults: [], warnings: new Map() };
  const all = new Map<string, Outline>();
  for await (const each of casesIn(bytes, findings)) {
    const { name, place } = each;
    const earlier = all.get(name)?.place;
    if (earlier === undefined) all.set(name, outlineOf(each));
    else findings.faults.push(`${place} repeats the profile "${name}" of ${earlier}. Rename one.`);
  }
  refuse(findings.faults);

  const warnings = [...findings.warnings].map(([problem, place]) => `${place} ${problem}`);
  const outlines = choose([...all.values()], sample);
  if (outlines.length === 0) {
    const shape = 'A profile is {"sessions": [{"messages": […]}], "questions": [{"query": "…"}]}.';
    throw new EvalError([`it has nothing to ask. ${shape}`, ...warnings].join('\n'));
  }
  return { outlines, warnings, cases: () => chosenIn(bytes, outlines) };
}

async function* casesIn(bytes: Bytes, findings: Findings): AsyncGenerator<Case> {
  let number = 0;
  for await (const document of documentsIn(bytes)) {
    const read = readCase(document, ++number, findings);
    if (read) yield read;
  }
}

async function* chosenIn(bytes: Bytes, outlines: readonly Outline[]): AsyncGenerator<Case> {
  const left = new Map(outlines.map((outline) => [outline.name, outline]));
  for await (const each of casesIn(bytes, { faults: [], warnings: new Map() })) {
    const outline = left.get(each.name);
    if (!outline) continue;
    const keys = new Set(outline.questions.map(({ key }) => key));
    yield {
      ...each,
      steps: each.steps.filter(({ verb }) => verb !== 'ask' || outline.asks > 0),
      questions: each.questions.filter(({ key }) => keys.has(key)),
    };
    if (left.delete(each.name) && left.size === 0) return;
  }
  throw new EvalError('The file changed while it was being read.');
}

function outlineOf({ name, place, sessions, steps, questions }: Case): Outline {
  const asks = steps.filter(({ verb }) => verb === 'ask').length;
  return {
    name,
    place,
    messages: sessions.reduce((sum, { messages }) => sum + messages.length, 0),
    questions: questions.map(({ key, kind, evidence }) => {
      return { key, kind, hasEvidence: evidence.length > 0 };
    }),
    asks,
    writes: steps.length - asks,
  };
}

function refuse(faults: readonly string[]): void {
  if (faults.length === 0) return;
  const more = faults.length > FAULTS_SHOWN ? [`… and ${faults.length - FAULTS_SHOWN} more.`] : [];
  throw new EvalError([...faults.slice(0, FAULTS_SHOWN), ...more].join('\n'));
}
