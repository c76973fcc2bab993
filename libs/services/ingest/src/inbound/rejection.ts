import { type Delivery, type Outgoing, STRUCTURED_CLOUD_EVENT } from '#bus';
import type { ConversationRejected } from '#contracts';
import { formatInstant } from '#domain';
import { Refusal } from '#http';
import { TranscriptError } from '#transcripts';

export interface Rejection {
  readonly delivery: Delivery;
  readonly error: unknown;
}

/** Its message names a field and a cure, and quotes no value. */
export function isRefusal(error: unknown): error is Error {
  return error instanceof Refusal || error instanceof TranscriptError;
}

export function rejectedRecord({ delivery, error }: Rejection): Outgoing {
  const { topic, partition, offset } = delivery;
  const reason = isRefusal(error)
    ? error.message
    : 'Annals could not store it, and its log says why. It is safe to send it again.';
  const value: ConversationRejected = {
    specversion: '1.0',
    type: 'annals.conversation.rejected',
    source: '/ingest',
    id: `${topic}/${partition}/${offset}`,
    time: formatInstant(Date.now()),
    datacontenttype: 'application/json',
    data: { topic, partition, offset, reason },
  };
  return { key: `${topic}/${partition}`, value, headers: STRUCTURED_CLOUD_EVENT };
}
