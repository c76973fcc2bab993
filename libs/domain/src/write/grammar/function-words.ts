import { wordSet } from './word-set.js';

export const ARTICLES: ReadonlySet<string> = wordSet('a an the');
export const POSSESSIVES: ReadonlySet<string> = wordSet('my our your his her its their');
export const DETERMINERS: ReadonlySet<string> = wordSet(
  'a an the my our your his her its their this these those some any another every each',
);
export const PREPOSITIONS: ReadonlySet<string> = wordSet(`
  in on at to from for with without by of about as into onto over under after before during since
  until near behind beside inside outside between through across around against via per within
  towards above below next`);
export const SUBJECT_PRONOUNS: ReadonlySet<string> = wordSet('i we you he she it they');
export const BE: ReadonlySet<string> = wordSet('am is are was were be been being');
export const MODALS: ReadonlySet<string> = wordSet(
  'will shall would should could might may must can',
);
export const FINITE_AUXILIARIES: ReadonlySet<string> = new Set([
  ...wordSet('am is are was were have has had do does did'),
  ...MODALS,
]);
export const NEGATIONS: ReadonlySet<string> = wordSet('not never no-longer');

/** They add force and no meaning. */
export const INTENSIFIERS: ReadonlySet<string> = wordSet(`
  really actually definitely totally absolutely literally basically honestly truly seriously super
  very quite obviously certainly indeed`);

/** They place a statement at the time of speaking, which its record does anyway. */
export const PRESENT_ADVERBS: ReadonlySet<string> = wordSet(`
  now currently presently nowadays these-days right-now at-the-moment from-now-on going-forward
  so-far in-total anymore any-more any-longer just recently lately already still finally officially
  also too as-well again instead`);

export const ADVERBS: ReadonlySet<string> = new Set([
  ...INTENSIFIERS,
  ...PRESENT_ADVERBS,
  ...wordSet(`always usually often sometimes even only ever almost nearly maybe perhaps probably
    once both all then first kinda kind-of sort-of rather please mostly by-default in-future`),
]);

export const SUBORDINATORS: ReadonlySet<string> = wordSet(`
  because cause cuz although though while whereas when whenever where which who if unless
  now-that so but`);

/** Runs of words that act as one. Each becomes a single word, joined by hyphens. */
export const SET_PHRASES: ReadonlySet<string> = wordSet(`
  no-longer these-days right-now at-the-moment from-now-on going-forward so-far in-total any-more
  any-longer as-well by-default in-future now-that by-the-way instead-of rather-than as-of`);
