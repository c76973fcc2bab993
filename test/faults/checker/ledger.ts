import type { Logged } from './history.js';

interface Owed {
  /** Work of one queue is answered oldest first. The extractor has a queue for each session. */
  queue: string;
  ingestionId: string | undefined;
  isOpen: boolean;
  hasFailed: boolean;
  /** Later work went on while it was parked, so it has no place in the queue any more. */
  wasRetried: boolean;
}

const ANSWERS = ['candidates.proposed', 'candidates.verified', 'candidates.committed'];

function queueFor({ type, data }: Logged) {
  if (type === 'conversation.ingested') return `extractor of ${data.sessionId}`;
  if (type === 'candidates.proposed' && data.candidates?.length) return 'verifier';
  const survives = data.verdicts?.some(({ outcome }) => outcome !== 'drop');
  return type === 'candidates.verified' && survives ? 'classifier' : null;
}

/**
 * Follows what each stage owes through a log. It shares no code with the product's own fold, so
 * that a fault there cannot excuse itself.
 */
export function auditStages(log: Logged[]) {
  const owed = new Map<number, Owed>();
  const unasked: string[] = [];
  const early: string[] = [];

  const settle = ({ type, version, data }: Logged, of: number) => {
    const work = owed.get(of);
    if (!work?.isOpen) {
      unasked.push(`${type} ${version} answers event ${of}, which was owed nothing`);
      return;
    }
    const [skipped] =
      [...owed].find(
        ([older, { queue, isOpen, wasRetried }]) =>
          older < of && queue === work.queue && isOpen && !wasRetried,
      ) ?? [];
    if (skipped) early.push(`${type} ${version} answers event ${of} before event ${skipped}`);

    work.hasFailed ||= type === 'work.parked' || Boolean(data.failure);
    work.isOpen = Boolean(data.unread?.length);
    if (!work.isOpen && !work.hasFailed) owed.delete(of);
  };

  for (const event of log) {
    const { type, version, data } = event;
    if (data.of && (ANSWERS.includes(type) || type === 'work.parked')) settle(event, data.of);
    const { ingestionId } = data;
    if (type === 'ingestion.retried') {
      for (const work of owed.values()) {
        if (work.ingestionId !== ingestionId || !work.hasFailed) continue;
        Object.assign(work, { isOpen: true, hasFailed: false, wasRetried: true });
      }
    }
    const queue = queueFor(event);
    if (queue) {
      owed.set(version, { queue, ingestionId, isOpen: true, hasFailed: false, wasRetried: false });
    }
  }
  const unanswered = [...owed].map(([of, { queue }]) => `the ${queue} never answered event ${of}`);
  return { unasked, early, unanswered };
}

/** How each ingestion stands at the end, and each completion of one that had ended already. */
export function auditIngestions(log: Logged[]) {
  const statuses = new Map<string | undefined, string | undefined>();
  const repeated: string[] = [];
  for (const { type, version, data } of log) {
    const status = statuses.get(data.ingestionId);
    const isRepeat =
      (type === 'ingestion.accepted' && status !== undefined) ||
      (type === 'ingestion.completed' && status !== 'pending');
    if (isRepeat) repeated.push(`${type} ${version} is for an ingestion that was ${status}`);
    if (type === 'ingestion.completed') statuses.set(data.ingestionId, data.status);
    if (type === 'ingestion.accepted' || type === 'ingestion.retried') {
      statuses.set(data.ingestionId, 'pending');
    }
  }
  return { statuses, repeated };
}
