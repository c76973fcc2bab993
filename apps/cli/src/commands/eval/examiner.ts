import { EvalError, Examiner } from '#eval';
import { ChatModel } from '#models';
import { chatOptionsOf, readSettings } from '#settings';
import type { Options } from './options.js';
import { withoutDeployment } from './throw-away-settings.js';

/** `--set` is for the server, and counts here only where the environment says nothing. */
export function examinerFor(options: Options, signal: AbortSignal): Examiner {
  const environment = { ...options.set, ...withoutDeployment(process.env) };
  const { answerModel = environment.ANNALS_LLM_MODEL, judgeModel, runs = 1 } = options;
  if (
    !answerModel ||
    answerModel === 'none' ||
    !(environment.OPENAI_BASE_URL || environment.OPENAI_API_KEY)
  )
    throw new EvalError(
      '--answers needs a language model. Name it with --answer-model or ANNALS_LLM_MODEL, and set OPENAI_BASE_URL or OPENAI_API_KEY.',
    );
  const settings = readSettings({ ...environment, ANNALS_LLM_MODEL: answerModel });
  const modelNamed = (model: string): ChatModel => new ChatModel(chatOptionsOf(settings, model));
  const answerer = modelNamed(answerModel);
  const judge = !judgeModel || judgeModel === answerModel ? answerer : modelNamed(judgeModel);
  return new Examiner({
    answerer,
    judge,
    runs,
    backoffMs: settings.ANNALS_BACKOFF_SECONDS * 1000,
    signal,
  });
}
