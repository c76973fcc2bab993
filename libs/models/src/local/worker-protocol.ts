export type Task = 'embed' | 'rerank';

/** A text to embed, or a query and a passage. */
export type Input = readonly [first: string, second?: string];

export type Infer = (input: Input) => Promise<Float32Array>;

export interface WorkerRequest {
  readonly id: number;
  readonly input: Input;
  readonly urgent: boolean;
}

export type WorkerReply =
  | { readonly kind: 'ready' }
  | { readonly kind: 'failed'; readonly reason: string }
  | { readonly kind: 'output'; readonly id: number; readonly output: Float32Array };
