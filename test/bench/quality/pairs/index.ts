import type { PairSet } from '../score-pairs.js';
import { EIGHTH } from './eighth.fixtures.js';
import { FIFTH } from './fifth.fixtures.js';
import { FIRST } from './first.fixtures.js';
import { FOURTH } from './fourth.fixtures.js';
import { SECOND } from './second.fixtures.js';
import { SEVENTH } from './seventh.fixtures.js';
import { SIXTH } from './sixth.fixtures.js';
import { THIRD } from './third.fixtures.js';

export const PAIR_SETS: readonly (readonly [name: string, pairs: PairSet])[] = [
  ['first', FIRST],
  ['second', SECOND],
  ['third', THIRD],
  ['fourth', FOURTH],
  ['fifth', FIFTH],
  ['sixth', SIXTH],
  ['seventh', SEVENTH],
  ['eighth', EIGHTH],
];
