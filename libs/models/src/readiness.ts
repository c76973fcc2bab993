import { setMaxListeners } from 'node:events';
import { unlessAborted } from './deadline.js';
import { describeError, ModelError } from './model-error.js';

const FIRST_RETRY_MS: number = 2_000;
const LONGEST_RETRY_MS: number = 60_000;

export interface ModelState {
  readonly status: 'loading' | 'ready' | 'unavailable';
  readonly reason?: string;
}

type Load = (closing: AbortSignal) => Promise<void>;

/** Loads a model in the background, and again with backoff for as long as it is not there. */
export class Readiness {
  readonly #noun: string;
  readonly #load: Load;
  readonly #onState: ((state: ModelState) => void) | undefined;
  readonly #closing: AbortController = new AbortController();
  readonly #first: Promise<void>;
  #attempt: Promise<void>;
  #state: ModelState = { status: 'loading' };
  #retryMs: number = FIRST_RETRY_MS;
  #timer: NodeJS.Timeout | undefined;

  constructor(noun: string, load: Load, onState?: (state: ModelState) => void) {
    this.#noun = noun;
    this.#load = load;
    this.#onState = onState;
    setMaxListeners(0, this.#closing.signal);
    // Deferred, so that the owner's constructor has finished before its `load` runs.
    this.#first = this.#attempt = Promise.resolve().then(() => this.#try());
  }

  get state(): ModelState {
    return this.#state;
  }

  settled(): Promise<void> {
    return this.#first;
  }

  async require(signal?: AbortSignal): Promise<void> {
    await unlessAborted(this.#first, signal);
    if (this.#state.status === 'ready') return;
    throw new ModelError('unavailable', `No ${this.#noun}: ${this.#state.reason ?? 'loading'}`);
  }

  /** The model worked, and has stopped. */
  lose(error: unknown): void {
    if (this.#state.status === 'ready') this.#retryLater(error);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#state = { status: 'unavailable', reason: 'closed' };
    clearTimeout(this.#timer);
    await this.#attempt;
  }

  async #try(): Promise<void> {
    try {
      this.#closing.signal.throwIfAborted();
      await this.#load(this.#closing.signal);
    } catch (error) {
      this.#retryLater(error);
      return;
    }
    this.#retryMs = FIRST_RETRY_MS;
    this.#enter({ status: 'ready' });
  }

  #retryLater(error: unknown): void {
    if (this.#closing.signal.aborted) return;
    this.#timer = setTimeout(() => {
      this.#attempt = this.#try();
    }, this.#retryMs).unref();
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    const { message } = new ModelError('unavailable', describeError(error));
    this.#enter({ status: 'unavailable', reason: message });
  }

  #enter(state: ModelState): void {
    const same = state.status === this.#state.status && state.reason === this.#state.reason;
    if (same || this.#closing.signal.aborted) return;
    this.#state = state;
    this.#onState?.(state);
  }
}
