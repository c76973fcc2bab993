import { z } from 'zod';
import { IngestionId, ProfileId } from '../ids.js';
import { TopicName } from '../topics/inbound-topic.js';
import { PageQuery, Time, Timestamp } from './fields.js';
import { Ingestion } from './ingestion.js';

/** An ingestion with failed work. It goes by its profile's id. */
export const Parked = Ingestion.pick({ id: true, status: true, errors: true }).extend({
  namespace: z.string(),
  profileId: ProfileId,
  acceptedAt: Timestamp,
});
export type Parked = z.infer<typeof Parked>;

export const ParkedPath = z.object({ profileId: ProfileId, id: IngestionId });
export type ParkedPath = z.infer<typeof ParkedPath>;

const NOT_A_CURSOR: string = 'must be the nextCursor of an earlier page';

export const ParkedQuery = PageQuery.extend({
  cursor: z.templateLiteral([z.uuid(), '_', z.uuid()], NOT_A_CURSOR).optional(),
});
export type ParkedQuery = z.infer<typeof ParkedQuery>;

export const ReplayRequest = z.strictObject({
  topic: TopicName.optional().describe('Made if it is missing. The analytics topic by default.'),
  since: Time.optional().describe('Only what was recorded from then on.'),
  cursor: z
    .string()
    .regex(
      /^(events_[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}_\d{1,9}|recalls_[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/,
      NOT_A_CURSOR,
    )
    .optional(),
});
export type ReplayRequest = z.infer<typeof ReplayRequest>;

export const Replayed = z.object({
  topic: z.string(),
  records: z.number().int(),
  nextCursor: z.string().nullable().describe('Send it back for the next part.'),
});
export type Replayed = z.infer<typeof Replayed>;
