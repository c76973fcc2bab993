import { messageOf } from '#telemetry';
import { Refusal } from './refusal.js';

const [QUOTE, BACKSLASH] = Buffer.from('"\\');
const [OPEN_ARRAY, OPEN_OBJECT, CLOSE_ARRAY, CLOSE_OBJECT] = Buffer.from('[{]}');

/** Undefined for an empty body, which a route with no body accepts. */
export function parseJsonBody(
  body: Buffer,
  maxDepth: number,
  explain = (fault: string): string => `The body is not valid JSON in UTF-8: ${fault}`,
): unknown {
  if (body.length === 0) return undefined;
  if (isDeeperThan(maxDepth, body)) {
    throw new Refusal(
      400,
      `The JSON is nested past the limit of ${maxDepth} (ANNALS_MAX_JSON_DEPTH). Flatten it.`,
    );
  }
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body));
  } catch (error) {
    throw new Refusal(400, explain(messageOf(error)));
  }
}

function isDeeperThan(maxDepth: number, json: Buffer): boolean {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < json.length && depth <= maxDepth; index++) {
    const byte = json[index];
    if (byte === QUOTE) inString = !inString;
    else if (inString) index += Number(byte === BACKSLASH);
    else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) depth++;
    else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--;
  }
  return depth > maxDepth;
}
