import type { LanguageModelMiddleware } from 'ai';
import type { ProfileClient } from '../../routes/profile.js';
import { type MemoryOptions, type OpenTurn, TurnMemory } from '../turns/turn-memory.js';
import { type Content, saidBy, saidIn, withBlock } from './messages.js';

type Stream = Awaited<ReturnType<NonNullable<LanguageModelMiddleware['wrapStream']>>>['stream'];

/** For `wrapLanguageModel`: recalls before each call, and saves the turn after it. */
export function memoryMiddleware(
  profile: ProfileClient,
  options: MemoryOptions = {},
): LanguageModelMiddleware {
  const memory = new TurnMemory(profile, options);
  return {
    specificationVersion: 'v3',

    async wrapGenerate({ model, params }) {
      const turn = await memory.begin(saidIn(params.prompt), params.abortSignal);
      const prompt = withBlock(params.prompt, turn.block);
      const result = await model.doGenerate({ ...params, prompt });
      await turn.end(saidBy('assistant', result.content));
      return result;
    },

    async wrapStream({ model, params }) {
      const turn = await memory.begin(saidIn(params.prompt), params.abortSignal);
      const prompt = withBlock(params.prompt, turn.block);
      const result = await model.doStream({ ...params, prompt });
      return { ...result, stream: watched(result.stream, turn) };
    },
  };
}

/** A stream that breaks off saves what the user said, and no half of a reply. */
function watched(stream: Stream, turn: OpenTurn): Stream {
  const reader = stream.getReader();
  const content: Content[] = [];
  let hasFailed = false;
  return new ReadableStream({
    async pull(controller) {
      const { done, value: part } = await reader.read().catch((error: unknown) => {
        void turn.end([]);
        throw error;
      });
      if (done) {
        await turn.end([]);
        controller.close();
        return;
      }
      if (part.type === 'text-delta') content.push({ type: 'text', text: part.delta });
      if (part.type === 'tool-call') content.push(part);
      if (part.type === 'error') hasFailed = true;
      if (part.type === 'finish' && !hasFailed) await turn.end(saidBy('assistant', content));
      controller.enqueue(part);
    },
    cancel(reason) {
      void turn.end([]);
      return reader.cancel(reason);
    },
  });
}
