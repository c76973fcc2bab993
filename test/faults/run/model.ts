import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  bagOfWords,
  filing,
  linesOf,
  proposal,
  type ScriptedReply,
  type ScriptedRequest,
  startScriptedModel,
  statementsOf,
} from '../../support/scripted-model.js';
import { memoryOf } from './workload.js';

export const MODEL_TIMEOUT_SECONDS = 4;

const FAILURES = {
  'answer 500': () => ({ status: 500 }),
  hang: () => sleep(MODEL_TIMEOUT_SECONDS * 1500, { status: 500 }),
  'answer garbage': ({ prompt }: ScriptedRequest) =>
    prompt === 'embed' ? { body: { data: [{ embedding: 'oops' }] } } : { text: '{"candid' },
};

export const MODEL_FAULTS = ['answer 500', 'hang', 'answer garbage'] as const;
export type ModelFault = (typeof MODEL_FAULTS)[number];

/** Makes a memory of each message. A new home takes the place of the last. */
function behave(request: ScriptedRequest): ScriptedReply {
  switch (request.prompt) {
    case 'extract':
    case 'detail': {
      const lines = linesOf(request);
      const candidates = lines.map((line) => proposal(line, { content: memoryOf(line.text) }));
      return { json: { candidates } };
    }
    case 'classify': {
      const filings = statementsOf(request).map((statement) => {
        const value = /lives in (\w+)/.exec(statement.content)?.[1];
        return filing(statement, value ? { topicKey: 'residence', singleValued: true, value } : {});
      });
      return { json: { filings } };
    }
    case 'embed': {
      const data = request.body.input.map((text, index) => ({ index, embedding: vectorOf(text) }));
      return { body: { data } };
    }
    default:
      return undefined;
  }
}

/** Word counts alone would give dozens of texts the very same distance, which no real model does. */
function vectorOf(text: string) {
  const noise = createHash('sha512').update(text).digest();
  return bagOfWords(text, noise.length).map((count, at) => count + noise.readInt8(at) / 1024);
}

/** The scripted chat and embedding server, which fails every call while `fault` is set. */
export async function startModel() {
  const server = await startScriptedModel();
  const state: { fault: ModelFault | null } = { fault: null };
  const calls = { all: 0, 'answer 500': 0, hang: 0, 'answer garbage': 0 };
  server.script = server.embeddingScript = (request) => {
    server.requests.length = 0;
    calls.all++;
    if (state.fault === null) return behave(request);
    calls[state.fault]++;
    return FAILURES[state.fault](request);
  };
  return Object.assign(state, { url: server.url, calls, close: server.close });
}
