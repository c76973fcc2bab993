import type { Pass } from '../pass.js';
import { endTasks } from './end-tasks.js';
import { learnProcedures } from './learn-procedures.js';
import { link } from './link.js';
import { reconcile } from './reconcile.js';
import { distil, reflect } from './reflect.js';

/** Their effects commit together, in this order. */
export const PASSES: readonly Pass[] = [
  endTasks,
  reconcile,
  link,
  distil,
  reflect,
  learnProcedures,
];
