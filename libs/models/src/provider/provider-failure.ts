import { ModelError, type ModelErrorKind } from '../model-error.js';

const TOO_LARGE: RegExp =
  /context[ _](?:length|size|window)|too (?:large|long|big|many (?:input|token|text))|batch size|max(?:imum)? (?:\w+ ){0,3}(?:length|inputs|tokens per)|token (?:count|limit)|less than \d+ tokens|reduce the length/i;
const FILTERED: RegExp = /content[ _](?:filter|policy|management)|invalid_prompt|moderation/i;

/** A request that got an error status, or (with status null) no whole answer. */
export class ProviderFailure extends Error {
  readonly status: number | null;

  constructor(status: number | null, message: string) {
    super(message.slice(0, 2_000));
    this.status = status;
  }

  /** The request is at fault, and neither the key nor the address. */
  get badRequest(): boolean {
    return this.status === 400 || this.status === 413 || this.status === 422;
  }

  /** llama.cpp reports an input that is too large as a 500. */
  get tooLarge(): boolean {
    if (this.status === 413) return true;
    return (this.badRequest || this.status === 500) && TOO_LARGE.test(this.message);
  }

  get kind(): ModelErrorKind {
    if (this.tooLarge) return 'cut-off';
    const { status } = this;
    if (status === null || status === 408 || status === 429 || status >= 500) return 'unavailable';
    return this.badRequest && FILTERED.test(this.message) ? 'refused' : 'rejected';
  }

  toModelError(): ModelError {
    const lead = this.status === null ? 'could not be reached:' : 'answered';
    return new ModelError(this.kind, `The model server ${lead} ${this.message}`);
  }
}
