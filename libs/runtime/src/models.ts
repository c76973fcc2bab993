import { EventEmitter } from 'node:events';
import {
  ChatModel,
  type Embedder,
  LocalEmbedder,
  type LocalModelOptions,
  LocalReranker,
  type ModelCall,
  type ModelState,
  RemoteEmbedder,
  type Reranker,
} from '#models';
import { chatOptionsOf, type Settings } from '#settings';
import type { Metrics } from '#telemetry';

const DEFAULT_EMBEDDING_MODEL: string = 'Xenova/all-MiniLM-L6-v2';

/** The model for each job. Null means rules: no text leaves the machine until a model is named. */
export class Models {
  readonly extraction: ChatModel | null;
  readonly verification: ChatModel | null;
  readonly classification: ChatModel | null;
  readonly query: ChatModel | null;
  readonly synthesis: ChatModel | null;
  /** Null in a service that has had no use for it. */
  openedEmbedder: Embedder | null = null;
  openedReranker: LocalReranker | null = null;
  readonly changes = new EventEmitter<{ embedder: [ModelState]; reranker: [ModelState] }>();

  /** Jobs that name one model share it, with its limit on requests and what it has learnt. */
  private readonly chatModels = new Map<string, ChatModel>();

  constructor(
    private readonly settings: Settings,
    private readonly metrics: Metrics,
  ) {
    this.extraction = this.chatModel(settings.ANNALS_EXTRACTION_MODEL);
    this.verification = this.chatModel(settings.ANNALS_VERIFICATION_MODEL);
    this.classification = this.chatModel(settings.ANNALS_CLASSIFICATION_MODEL);
    this.query = this.chatModel(settings.ANNALS_QUERY_MODEL);
    this.synthesis = this.chatModel(settings.ANNALS_SYNTHESIS_MODEL);
  }

  get embedder(): Embedder {
    return this.openEmbedder();
  }

  /** Begins to load the embedding model, the first time that it is called. */
  openEmbedder(): Embedder {
    return (this.openedEmbedder ??= this.newEmbedder());
  }

  /** Null if it is turned off. */
  get reranker(): Reranker | null {
    return this.openReranker();
  }

  /** Begins to fetch the reranking model, the first time that it is called. */
  openReranker(): LocalReranker | null {
    const { ANNALS_RERANK_MODEL: model } = this.settings;
    if (model === 'none') return null;
    return (this.openedReranker ??= new LocalReranker({
      ...this.localOptions(),
      model,
      onState: (state) => this.changes.emit('reranker', state),
    }));
  }

  async close(): Promise<void> {
    await Promise.all([this.openedEmbedder?.close(), this.openedReranker?.close()]);
  }

  private localOptions(): Omit<LocalModelOptions, 'model'> {
    const {
      ANNALS_MODEL_DIR: cacheDirectory,
      ANNALS_EMBEDDING_WORKERS: workers,
      HF_ENDPOINT: hubUrl,
    } = this.settings;
    return { cacheDirectory, workers, hubUrl };
  }

  private chatModel(own: string | undefined): ChatModel | null {
    const { settings } = this;
    const model = own ?? settings.ANNALS_LLM_MODEL;
    if (model === undefined || model === 'none') return null;
    const chatModel =
      this.chatModels.get(model) ??
      new ChatModel({
        ...chatOptionsOf(settings, model),
        onCall: (call) => {
          this.measure(call);
        },
      });
    this.chatModels.set(model, chatModel);
    return chatModel;
  }

  private newEmbedder(): Embedder {
    const { settings } = this;
    const {
      ANNALS_EMBEDDING_MODEL: model = DEFAULT_EMBEDDING_MODEL,
      ANNALS_EMBEDDING_BASE_URL: baseUrl,
    } = settings;
    const onState = (state: ModelState): void => {
      this.changes.emit('embedder', state);
    };
    if (baseUrl === undefined) return new LocalEmbedder({ ...this.localOptions(), model, onState });
    // One provider's key is never sent to another.
    const chatOrigin = URL.parse(settings.OPENAI_BASE_URL ?? 'https://api.openai.com')?.origin;
    const sharedKey = new URL(baseUrl).origin === chatOrigin ? settings.OPENAI_API_KEY : undefined;
    const apiKey = settings.ANNALS_EMBEDDING_API_KEY ?? sharedKey;
    return new RemoteEmbedder({ model, baseUrl, apiKey, timeoutMs: 30_000, onState });
  }

  private measure({ model, prompt, outcome, seconds, inputTokens, outputTokens }: ModelCall): void {
    this.metrics.modelCalls.observe({ model, prompt, outcome }, seconds);
    this.metrics.modelTokens.inc({ model, direction: 'input' }, inputTokens);
    this.metrics.modelTokens.inc({ model, direction: 'output' }, outputTokens);
  }
}
