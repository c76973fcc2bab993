import { ChatModel } from '#models';
import { scriptedOptions } from './scripted-model.js';

export async function scriptedChat(...given: Parameters<typeof scriptedOptions>) {
  const { options, ...scripted } = await scriptedOptions(...given);
  return { model: new ChatModel(options), ...scripted };
}
