import { DEFAULT_SESSION } from '#contracts';
import { isObject, type JsonDocument, readId } from '#transcripts';
import type { Case, Evidence, Question, Session, Step } from './case.js';
import { within } from './documents.js';
import { inWords, type Messages, pathOf } from './fields.js';
import { SessionFields, WrittenProfile, WrittenQuestion, type WrittenStep } from './written.js';

export interface Findings {
  /** Each stops the run. */
  readonly faults: string[];
  /** By cause, the first place that has it. */
  readonly warnings: Map<string, string>;
}

const UNSERVED: ReadonlySet<string> = new Set(['system', 'developer']);

/** The `number`th profile of a file, or null if it is not of the right shape. */
export function readCase(document: JsonDocument, number: number, findings: Findings): Case | null {
  const { data, error } = WrittenProfile.safeParse(document.value, { error: inWords });
  if (data) return new CaseReader(document.place, findings).read(data, number);
  for (const { path, message } of error.issues)
    findings.faults.push(`${within(document.place, pathOf(path)) || 'the file'} ${message}`);
  return null;
}

/** Fills in what was left out, and checks that every id names one thing. */
class CaseReader {
  private readonly messages = new Map<string, { path: string; sessionId: string; text: string }>();
  private readonly sessionIds = new Set<string>();
  private readonly keys = new Map<string, number>();

  constructor(
    private readonly place: string,
    private readonly findings: Findings,
  ) {}

  read(written: WrittenProfile, number: number): Case {
    this.noteUnknown('', written, WrittenProfile.shape);
    const { profile, messages, sessions = [], steps = [], questions = [] } = written;
    const read: Case = {
      place: this.place || 'the file',
      name: profile ?? `profile-${number}`,
      sessions: [
        ...(messages ? [this.session('', 'messages', { id: DEFAULT_SESSION }, messages)] : []),
        ...sessions.map((session, index) => {
          const path = `sessions[${index}]`;
          const { sessionId, id = sessionId ?? `session-${index + 1}` } = session;
          const { timestamp, speaker, metadata } = session;
          this.noteUnknown(path, session, SessionFields.shape);
          if (this.sessionIds.has(id))
            this.warn(path, 'has the id of an earlier session, so the two are one.');
          const envelope = { id, timestamp, speaker, metadata };
          return this.session(path, `${path}.messages`, envelope, session.messages);
        }),
      ],
      steps: steps.map((step, index) => this.step(`steps[${index}]`, step, index)),
      questions: questions.map((question, index) => this.question(`questions[${index}]`, question)),
    };
    if (questions.length === 0 && !read.steps.some(({ verb }) => verb === 'ask'))
      this.warn('', 'has no "questions" and no step that asks, so it is left out.');
    return read;
  }

  private session(
    path: string,
    pathOfMessages: string,
    envelope: Omit<Session, 'place' | 'messages' | 'texts'>,
    { sent, read }: Messages,
  ): Session {
    const texts = new Map(
      read
        .filter(({ role }) => !UNSERVED.has(role))
        .map(({ index, parts }) => [index, parts.map(({ text }) => text).join('\n')]),
    );
    const here = new Set<string>();
    for (const [index, message] of sent.entries()) {
      if (!isObject(message)) continue;
      const own = { path: `${pathOfMessages}[${index}]`, sessionId: envelope.id };
      if (!('content' in message) && !texts.has(index))
        this.warn(own.path, 'has no "content", so nothing of it is stored.');
      const id = readId(message.id, 'id');
      if (id === null) continue;
      const earlier = this.messages.get(id);
      const revises = path.startsWith('steps') && earlier?.sessionId === envelope.id;
      if (earlier && (here.has(id) || !revises))
        this.fault(own.path, `repeats the id "${id}" of ${earlier.path}. Give each its own.`);
      else this.messages.set(id, { ...own, text: texts.get(index) ?? '' });
      here.add(id);
    }
    this.sessionIds.add(envelope.id);
    return { ...envelope, place: this.at(path), messages: sent, texts: [...texts.values()] };
  }

  private step(path: string, step: WrittenStep, index: number): Step {
    const place = this.at(path);
    const ownSession = `step-${index + 1}`;
    if ('say' in step) {
      const { say, session: id = ownSession, ...envelope } = step;
      const session = this.session(path, `${path}.say`, { id, ...envelope }, say);
      return { place, verb: 'say', session };
    }
    if ('remember' in step) {
      const { remember: content, session: sessionId = ownSession, ...rest } = step;
      this.sessionIds.add(sessionId);
      return { place, verb: 'remember', request: { content, sessionId, ...rest } };
    }
    if ('erase' in step) {
      const { message: messageId, session } = step.erase;
      const home = messageId === undefined ? session : this.messages.get(messageId)?.sessionId;
      if (home === undefined || !this.sessionIds.has(home) || home !== (session ?? home))
        this.fault(`${path}.erase`, 'names nothing that was said before it.');
      return { place, verb: 'erase', sessionId: home ?? '', messageId };
    }
    const { ask: query, k, expect, ...circumstances } = step;
    this.evidence(`${path}.expect.messages`, expect.messages);
    const key = this.keyOf(`ask: ${query}`);
    return { place, verb: 'ask', key, asked: { query, ...circumstances }, k, expect };
  }

  private question(path: string, written: WrittenQuestion): Question {
    this.noteUnknown(path, written, WrittenQuestion.shape);
    const { id, query, kind, answer, evidence, referenceDate, asOf, filter } = written;
    if (id !== undefined && this.keys.has(id))
      this.fault(path, `repeats the id "${id}" of an earlier question. Give each its own.`);
    return {
      place: this.at(path),
      key: this.keyOf(id ?? query),
      asked: { query, referenceDate, asOf, filter },
      kind: kind || null,
      answer: answer || null,
      evidence: this.evidence(`${path}.evidence`, evidence ?? []),
      isAnswerable: answer !== null && (evidence ? evidence.length > 0 : Boolean(answer)),
    };
  }

  /** With no sessions in the file, the ids are those of a profile on a server, and go unchecked. */
  private evidence(path: string, ids: readonly string[]): Evidence[] {
    return [...new Set(ids)].map((id) => {
      const text = this.messages.get(id)?.text ?? null;
      if (text === null && this.sessionIds.size > 0) {
        const cure = this.messages.size === 0 ? ' No message has an "id" yet: give them ids.' : '';
        this.fault(path, `names "${id}", which is the id of no message before it.${cure}`);
      }
      if (text === '')
        this.warn(path, 'names an empty or system message, which is never recalled.');
      return { id, text };
    });
  }

  private keyOf(name: string): string {
    const times = (this.keys.get(name) ?? 0) + 1;
    this.keys.set(name, times);
    return times === 1 ? name : this.keyOf(`${name} (${times})`);
  }

  private noteUnknown(path: string, written: object, known: object): void {
    for (const field of Object.keys(written))
      if (!Object.hasOwn(known, field))
        this.warn(path, `has the field "${field}", which is ignored.`);
  }

  private fault(path: string, problem: string): void {
    this.findings.faults.push(`${this.at(path)} ${problem}`);
  }

  private warn(path: string, problem: string): void {
    if (!this.findings.warnings.has(problem)) this.findings.warnings.set(problem, this.at(path));
  }

  private at(path: string): string {
    return within(this.place, path) || 'the file';
  }
}
