import type { ModelState } from '../readiness.js';
import type { ModelSource } from './hub.js';

export interface LocalModelOptions extends ModelSource {
  /** The most processes to run. */
  readonly workers: number;
  readonly onState?: (state: ModelState) => void;
}
