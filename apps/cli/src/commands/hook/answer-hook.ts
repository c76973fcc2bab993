import { z } from 'zod';
import { Recall, Summary } from '#contracts';
import { jsonIn } from '#wire';
import { type Client, CommandError } from '../../client/client.js';
import { type Target, withClient } from '../../client/connect.js';

export interface HookOptions extends Target {
  readonly include?: string[];
  readonly maxTokens: number;
}

const HookInput = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  transcript_path: z.string().optional(),
  source: z.string().optional(),
  prompt: z.string().optional(),
});
type HookInput = z.infer<typeof HookInput>;

interface HookOutput {
  readonly hookSpecificOutput: { hookEventName: string; additionalContext: string };
}

const SAVED_AT: readonly string[] = ['Stop', 'PreCompact', 'SessionEnd'];
const INJECTED_AT: readonly string[] = ['SessionStart', 'UserPromptSubmit'];
/** Few enough that a query stays within its limit, whatever its script. */
const QUERY_CHARACTERS: number = 2000;
const NEEDS = { needsEmbedder: true, shares: true } as const;

/** Does what the event calls for, and returns what Claude Code is to be told, if anything. */
export async function answerHook(json: string, options: HookOptions): Promise<HookOutput | null> {
  const { data: input } = HookInput.safeParse(jsonIn(json));
  if (!input)
    throw new CommandError("Standard input must be the JSON of a Claude Code hook's event.");
  const { hook_event_name: event, transcript_path: path, session_id: session } = input;
  let additionalContext = '';
  if (SAVED_AT.includes(event) && path !== undefined) {
    const { saveTranscript } = await import('./save-transcript.js');
    await withClient(options, NEEDS, (client, settings) =>
      saveTranscript({ path, session, isWhole: event !== 'Stop' }, client, settings, options),
    );
  } else if (INJECTED_AT.includes(event)) {
    await withClient(options, NEEDS, async (client) => {
      additionalContext = await (event === 'SessionStart' ? summary : recalled)(
        input,
        client,
        options,
      );
    });
  }
  return additionalContext
    ? { hookSpecificOutput: { hookEventName: event, additionalContext } }
    : null;
}

async function summary(
  { source, session_id: session }: HookInput,
  client: Client,
  { maxTokens, include }: HookOptions,
): Promise<string> {
  const sessionId = source === 'compact' || source === 'resume' ? session : undefined;
  const reply = await client.post('summary', Summary, {
    sessionId,
    maxTokens,
    include,
    block: true,
  });
  return reply.summary === '' ? '' : (reply.block ?? '');
}

async function recalled(
  { prompt = '', session_id: sessionId }: HookInput,
  client: Client,
  { maxTokens, include }: HookOptions,
): Promise<string> {
  const query = prompt.trim().slice(0, QUERY_CHARACTERS);
  if (query === '') return '';
  const body = { query, limit: 5, maxTokens, sessionId, include, block: true };
  const { results, block = '' } = await client.post('recall', Recall, body);
  return results.length === 0 ? '' : block;
}
