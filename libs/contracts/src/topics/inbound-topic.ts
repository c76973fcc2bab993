import { z } from 'zod';
import { Name } from '../api/fields.js';

export const TopicName = z
  .string()
  .regex(/^[\w.-]{1,249}$/, 'must be a Kafka topic name: letters, digits, ., _ and -');

/** Where a field's value comes from: a JSON Pointer into the record, or a constant. */
export const FieldSource = z.union(
  [
    z.string().regex(/^\/(value|key$|headers\/)/),
    z.strictObject({ value: z.union([z.string(), z.number(), z.boolean()]) }),
  ],
  'must be a JSON Pointer that begins with /value, /key or /headers/, or {"value": constant}',
);
export type FieldSource = z.infer<typeof FieldSource>;

const optional = FieldSource.optional();

/** How to read a platform's own events: each is a list of `messages`, or one `content`. */
export const Mapping = z
  .strictObject({
    namespace: optional,
    profile: FieldSource,
    sessionId: optional,
    id: optional,
    timestamp: optional,
    speaker: optional,
    messages: optional,
    content: optional,
    role: optional,
    roles: z.record(z.string(), z.string()).default({}),
    metadata: z.record(z.string(), FieldSource).default({}),
    only: z.record(z.string().startsWith('/'), z.array(z.string())).default({}),
  })
  .refine(
    ({ messages, content }) => (messages === undefined) !== (content === undefined),
    'must have either messages or content',
  );
export type Mapping = z.infer<typeof Mapping>;

export const InboundTopic = z.strictObject({
  topic: TopicName,
  namespaces: z.array(Name).min(1, 'must name a namespace that the topic may write'),
  mapping: Mapping.optional(),
});
export type InboundTopic = z.infer<typeof InboundTopic>;
