import type { ContentLine, ContentType, EventType, RecordedEvent, WorkStage } from '#contracts';
import { concernsIngestion, type IngestionEvent } from '#domain';
import { LineError } from '#log';
import { entriesOf, referencesOf } from '#store';
import type { Archive, ToldEvent } from './archive.js';

const ANSWERED_BY: Record<WorkStage, EventType> = {
  extractor: 'conversation.ingested',
  verifier: 'candidates.proposed',
  classifier: 'candidates.verified',
};
const STAGE_OF: Partial<Record<EventType, WorkStage>> = {
  'candidates.proposed': 'extractor',
  'candidates.verified': 'verifier',
  'candidates.committed': 'classifier',
};

/** Holds each line of a file against those before it, for all that a replay and the stages rely on. */
export class Consistency {
  private line = 0;
  private readonly byVersion = new Map<number, IngestionEvent>();
  private readonly ingestions = new Set<string>();
  /** Sessions' names, and the places in them, that are taken. */
  private readonly taken = new Set<string>();
  private readonly amends = new Map<string, string>();
  private readonly amended = new Set<string>();
  private readonly assertions = new Map<string, 'quarantined' | 'approved' | 'filed'>();

  constructor(private readonly archive: Archive) {}

  /** Returns all that the content is derived from, which an erasure will follow. */
  checkContent(line: number, content: ContentLine): string[] {
    this.line = line;
    const { type, id, derivedFrom } = content;
    const { rows, vectors, parts } = this.archive;
    const earlier = (type === 'vectors' ? vectors : rows).get(id);
    if (earlier) this.fail(`the id ${id} is taken by line ${earlier.line}.`);
    if (type === 'session')
      this.take(`name ${content.content.name}`, 'an earlier session has this name.');
    if (type === 'assertion' && content.content.amends) this.amends.set(id, content.content.amends);
    if (type === 'session' || type === 'message') return [];

    const cited = citedBy(content);
    const unplaced = cited.find((each) => !parts.has(each));
    if (unplaced) this.fail(`it cites the message ${unplaced}, which no earlier event brought.`);
    const evidence = evidenceOf(content);
    const unknown = [...derivedFrom, ...evidence, ...(type === 'vectors' ? [id] : [])].find(
      (each) => !rows.has(each),
    );
    if (unknown) this.fail(`it is derived from ${unknown}, which is on no earlier line.`);
    return [...new Set([...derivedFrom, ...cited, ...evidence])];
  }

  checkEvent(line: number, event: ToldEvent): void {
    this.line = line;
    const { version } = event;
    const last = this.archive.events.at(-1)?.version ?? 0;
    if (version <= last) this.fail(`its version, ${version}, does not follow ${last}.`);
    if (concernsIngestion(event)) this.checkStep(event);
    else for (const reference of referencesOf(event)) this.expect(reference.type, reference.id);
    if (event.type === 'scratchpad.written') this.checkMessages(event);
  }

  private checkStep(event: IngestionEvent): void {
    const { type, data, version } = event;
    const isAccepted = this.ingestions.has(data.ingestionId);
    if (isAccepted === (type === 'ingestion.accepted'))
      this.fail(
        `the ingestion ${data.ingestionId} ${isAccepted ? 'has begun already' : 'has not begun'}.`,
      );
    for (const reference of referencesOf(event)) this.expect(reference.type, reference.id);
    this.checkAnswer(event);
    this.checkMessages(event);
    if ('assertionId' in data) this.checkAssertion(type, data.assertionId);
    this.ingestions.add(data.ingestionId);
    this.byVersion.set(version, event);
  }

  private checkAnswer({ type, data }: IngestionEvent): void {
    const stage = 'stage' in data ? data.stage : STAGE_OF[type];
    if (!stage || !('of' in data) || data.of === null) return;
    const answered = this.byVersion.get(data.of);
    if (answered?.type !== ANSWERED_BY[stage] || answered.data.ingestionId !== data.ingestionId)
      this.fail(
        `it answers version ${data.of}, which is no earlier ${ANSWERED_BY[stage]} of its ingestion.`,
      );
  }

  private checkMessages(event: IngestionEvent | RecordedEvent<'scratchpad.written'>): void {
    const { type, data } = event;
    if (type === 'candidates.proposed')
      for (const { messageId } of [...data.unread, ...(data.failure?.passages ?? [])])
        this.expect('message', messageId);
    if (!('sessionId' in data)) return;
    for (const { id, position } of entriesOf(event)) {
      this.take(`message ${id}`, `the message ${id} has been brought already.`);
      this.take(
        `place ${data.sessionId} ${position}`,
        `position ${position} of its session is taken.`,
      );
    }
  }

  private checkAssertion(type: EventType, id: string): void {
    const state = this.assertions.get(id);
    const next =
      type === 'memory.quarantined'
        ? 'quarantined'
        : type === 'memory.approved'
          ? 'approved'
          : 'filed';
    const mayFollow =
      next === 'quarantined'
        ? state === undefined
        : (next === 'approved') === (state === 'quarantined');
    if (!mayFollow)
      this.fail(
        `the assertion ${id} cannot be ${next}, since it is ${state ?? 'not quarantined'}.`,
      );
    this.assertions.set(id, next);
    if (state !== undefined) return;
    // Edits that lead in a circle would have no latest version.
    const amends = this.amends.get(id);
    if (amends) this.amended.add(amends);
    if (this.amended.has(id)) this.fail(`the assertion ${id} is edited before it is made.`);
  }

  private expect(type: ContentType, id: string): void {
    if (this.archive.rows.get(id)?.type !== type)
      this.fail(`it points to the ${type} ${id}, which is on no earlier line.`);
  }

  private take(what: string, fault: string): void {
    if (this.taken.has(what)) this.fail(fault);
    this.taken.add(what);
  }

  private fail(fault: string): never {
    throw new LineError(this.line, fault);
  }
}

function evidenceOf({ type, content }: ContentLine): string[] {
  if (type === 'link') return content.ends.map(({ memoryId }) => memoryId);
  const derivation = type === 'assertion' || type === 'candidate' ? content.derivation : undefined;
  return derivation?.restsOn.map(({ memoryId }) => memoryId) ?? [];
}

function citedBy({ type, content }: ContentLine): string[] {
  if (type === 'assertion') return content.sources.map(({ messageId }) => messageId);
  const candidate =
    type === 'candidate' ? content.candidate : type === 'verdict' ? content.corrected : null;
  return candidate?.citations.map(({ messageId }) => messageId) ?? [];
}
