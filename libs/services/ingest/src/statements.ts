import type { EditRequest, RememberRequest } from '#contracts';
import { cleanText, describeMemory, gistOf, type MemorySpan, parseMoment } from '#domain';
import { type Limits, Refusal } from '#http';
import type { Statement } from './accept-statement.js';

/** Checks a request against the limits, and returns it with its text clean. */
export function withinLimits<Request extends EditRequest & { topicKey?: string }>(
  request: Request,
  limits: Limits,
  prefix = '',
): Request {
  const { content, metadata, sessionId, topicKey } = request;
  limits.names({ [`${prefix}sessionId`]: sessionId, [`${prefix}topicKey`]: topicKey });
  limits.message(`${prefix}content`, [content ?? '']);
  return {
    ...request,
    content: content && cleanText(content),
    metadata: metadata && limits.metadata(`${prefix}metadata`, metadata),
  };
}

export function statementToRemember(request: RememberRequest): Statement {
  const { content, sessionId, timestamp, metadata, expiresAt, ...given } = request;
  return {
    content,
    sessionName: sessionId,
    speaker: null,
    said: timestamp === undefined ? null : parseMoment(timestamp),
    metadata,
    given: {
      ...given,
      expiresAt: typeof expiresAt === 'string' ? Date.parse(expiresAt) : expiresAt,
    },
  };
}

/** The new version of a memory: the edit, and for all that it leaves out, the old version. */
export function statementToEdit(span: MemorySpan, edit: EditRequest, now: number): Statement {
  const old = describeMemory(span, now);
  if (old.supersededBy !== null) {
    throw new Refusal(
      409,
      `This memory has been superseded. Edit its successor, ${old.supersededBy}.`,
    );
  }
  if (old.status === 'quarantined')
    throw new Refusal(409, 'This memory is quarantined. Approve it first, or erase it.');
  if (old.status === 'forgotten')
    throw new Refusal(409, 'This memory is forgotten. Restore it first.');
  if (old.origin === 'derived' && (edit.content ?? old.content) === old.content)
    throw new Refusal(
      409,
      'This memory is derived. Give it other content to make it your own, or forget it.',
    );
  const { wording, latest } = gistOf(span);
  const said =
    edit.timestamp === undefined ? { at: now, offsetMinutes: 0 } : parseMoment(edit.timestamp);
  if (edit.timestamp !== undefined && said.at < latest.said.at) {
    throw Refusal.ofFields(400, {
      field: 'timestamp',
      message: 'is before the memory was last said: use remember to backfill',
    });
  }
  const {
    content = old.content,
    type = old.type,
    importance = old.importance,
    pinned = old.pinned,
  } = edit;
  const {
    expiresAt = old.expiresAt,
    metadata = old.metadata,
    sessionId = latest.sources[0].sessionName,
  } = edit;
  return {
    content,
    sessionName: sessionId,
    speaker: old.speaker,
    // An edit follows what it edits, even when that is dated in the future.
    said: { ...said, at: Math.max(said.at, latest.said.at + 1) },
    metadata,
    given: {
      type,
      importance,
      pinned,
      topicKey: old.topicKey,
      origin: content === old.content ? old.origin : undefined,
      expiresAt: expiresAt === null ? null : Date.parse(expiresAt),
      amends: { memoryId: span.id, chain: wording.said.chain },
    },
    inherited: {
      subject: old.subject,
      occurredAt: old.occurredAt,
      classification: content === old.content ? wording.said.classification : undefined,
    },
  };
}
