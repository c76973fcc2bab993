export { halves, inBatches } from './chat/batches.js';
export { ChatModel, type ChatModelOptions, type ModelCall } from './chat/chat-model.js';
export { dataBlock } from './chat/data-block.js';
export {
  boundedList,
  boundedText,
  forgivingList,
  type Prompt,
  reachesBound,
} from './chat/prompt.js';
export { together } from './chat/together.js';
export { localTime, turnHeading } from './chat/turn-heading.js';
export type { Embedder, EmbedOptions } from './embedding/embedder.js';
export { LocalEmbedder } from './embedding/local-embedder.js';
export { RemoteEmbedder, type RemoteEmbedderOptions } from './embedding/remote-embedder.js';
export type { LocalModelOptions } from './local/local-model-options.js';
export { ModelError, type ModelErrorKind } from './model-error.js';
export type { ModelState } from './readiness.js';
export { LocalReranker } from './reranking/local-reranker.js';
export type { Reranker, ScoreOptions } from './reranking/reranker.js';
export { addUsage, NO_USAGE } from './usage.js';
