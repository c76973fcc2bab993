import { z } from 'zod';
import type { Delivery } from '#bus';
import { parseJsonBody, Refusal } from '#http';

const ATTRIBUTE: string = 'ce_';
const JSON_TYPE: RegExp = /^[\w.+-]+\/([\w.-]+\+)?json\s*(;|$)/i;

const Structured = z.looseObject({
  specversion: z.unknown().nonoptional(),
  data_base64: z.base64().optional(),
});

/** The record as one CloudEvent, yet to be checked, whichever of the two modes it was sent in. */
export function cloudEventIn({ headers, value }: Delivery, maxDepth: number): object {
  const contentType = headers.get('content-type');
  if (contentType !== undefined && !JSON_TYPE.test(contentType))
    throw new Refusal(415, 'Its content-type is not JSON, which is all that Annals reads.');
  const json = jsonIn(value, maxDepth);

  const isStructured = contentType?.toLowerCase().startsWith('application/cloudevents');
  const attributes = [...headers].filter(([name]) => name.startsWith(ATTRIBUTE));
  if (!isStructured && attributes.length > 0) {
    const named = attributes.map(([name, text]) => [name.slice(ATTRIBUTE.length), text] as const);
    return { ...Object.fromEntries(named), data: json };
  }
  const { data: event } = Structured.safeParse(json);
  if (!event) {
    throw new Refusal(
      400,
      'It is not one CloudEvent: it has neither ce_ headers nor a specversion.',
    );
  }
  if (event.data_base64 === undefined) return event;
  return { ...event, data: jsonIn(Buffer.from(event.data_base64, 'base64'), maxDepth) };
}

export function jsonIn(value: Buffer | null, maxDepth: number): unknown {
  if (!value?.length) throw new Refusal(400, 'It has no value.');
  // The parser's own message would quote the text onto the rejected topic.
  return parseJsonBody(value, maxDepth, () => 'Its value is not valid JSON in UTF-8.');
}
