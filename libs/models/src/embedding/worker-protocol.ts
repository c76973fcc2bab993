export interface WorkerRequest {
  readonly id: number;
  readonly text: string;
  readonly urgent: boolean;
}

export type WorkerReply =
  | { readonly kind: 'ready' }
  | { readonly kind: 'failed'; readonly reason: string }
  | { readonly kind: 'vector'; readonly id: number; readonly vector: Float32Array };
