import type { Pass } from '../pass.js';

/** Their effects commit together, in this order. */
export const PASSES: readonly Pass[] = [];
