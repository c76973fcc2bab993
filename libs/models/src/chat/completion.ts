import { z } from 'zod';
import type { Usage } from '#contracts';
import { ModelError } from '../model-error.js';

const Count = z.number().int().nonnegative().catch(0);
const Counted = z.object({ usage: z.object({ prompt_tokens: Count, completion_tokens: Count }) });

const Parts = z.array(z.object({ text: z.string().optional(), refusal: z.string().optional() }));
const Completion = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        message: z
          .object({
            content: z.union([z.string(), Parts]).nullish(),
            refusal: z.string().nullish(),
          })
          .nullish(),
      }),
    )
    .nullish(),
  // Some gateways answer 200 first, and report the provider's failure in the body.
  error: z.object({ message: z.string() }).nullish(),
});

/** What one call cost. A server that reports no tokens still made a call. */
export function usageOf(body: unknown): Usage {
  const usage = Counted.safeParse(body).data?.usage;
  return {
    calls: 1,
    inputTokens: usage?.prompt_tokens ?? 0,
    outputTokens: usage?.completion_tokens ?? 0,
  };
}

/** The text of a finished reply. Why it ended is read first: half a reply can still parse. */
export function contentOf(body: unknown, redact: (text: string) => string): string {
  const { choices, error } = Completion.safeParse(body).data ?? {};
  const choice = choices?.[0];
  if (error || choice?.finish_reason === 'error' || choices?.length === 0) {
    const reason = redact(error?.message ?? 'no reason given');
    throw new ModelError('unavailable', `The model failed: ${reason}`);
  }
  if (!choice)
    throw new ModelError('rejected', 'The server sent no chat completion: check its URL');

  const { finish_reason: finish, message } = choice;
  const content = message?.content ?? '';
  const parts = typeof content === 'string' ? [{ text: content }] : content;
  const refusal = message?.refusal || parts.find((part) => part.refusal)?.refusal;
  if (finish === 'length' || finish === 'max_tokens') {
    throw new ModelError('cut-off', "The model's reply was cut off at its token limit");
  }
  if (refusal || finish === 'content_filter' || finish === 'refusal') {
    throw new ModelError('refused', `The model refused: ${redact(refusal || 'content filter')}`);
  }
  return parts.map((part) => part.text ?? '').join('');
}
