import { happened } from '../../write/classify/statement.js';
import { has } from '../../write/grammar/words.js';
import { kindNamedBy, kindOf } from '../../write/verify/lexicon/kinds.js';
import { groundsFor } from '../../write/verify/lexicon/paraphrases.js';
import { LIGHT_VERBS, SITTINGS, termOf, termSet } from '../reading/lexicon.js';
import { isDerived, type ReadMemory } from '../reading/read-memory.js';
import { normalOf, termsIn } from '../reading/wording.js';
import { type Clash, isDenial, timeOf } from './differences.js';

const LEAVING = termSet('stop quit give given up drop cancel leave');

/** One denies what the other affirms, and all of it: "not on Sundays" leaves "runs" standing. */
export function denial(newer: ReadMemory, older: ReadMemory): Clash | null {
  const ends = saysAnEnding(newer);
  if ((isDenial(newer) || ends) === isDenial(older) || timeOf(older) !== 'holds') return null;
  if (!ends && timeOf(newer) !== 'holds') return null;
  const [denied, affirmed] = isDenial(older) ? [older, newer] : [newer, older];
  const [what, all] = [activityTermsOf(denied), activityTermsOf(affirmed)];
  if (what.length === 0 || !what.every((term) => all.includes(term))) return null;
  const isWhole = all.every((term) => what.includes(term));
  // "No longer runs" ends "runs on Sundays", and says nothing of "likes running shoes".
  const isAboutIt = headTermsOf(affirmed).every((term) => what.includes(term));
  if (!isWhole && !isAboutIt) return null;
  const isCertain = isWhole || (ends && denied === newer) || isDerived(older);
  return { reason: denied === newer ? 'ended' : 'changed', isCertain };
}

/** "Has no pets" and "has a cat". */
export function noneOrOne(newer: ReadMemory, older: ReadMemory): Clash | null {
  const [denied, affirmed] = isDenial(older) ? [older, newer] : [newer, older];
  const hasNow = (memory: ReadMemory): boolean =>
    timeOf(memory) === 'holds' &&
    memory.statement?.verb === 'have' &&
    memory.statement.party.kind !== 'thing';
  if (!isDenial(denied) || isDenial(affirmed) || !hasNow(denied) || !hasNow(affirmed)) return null;
  const [sort, ...more] = (denied.statement?.core ?? []).filter(
    ({ lower }) => !/^(?:no|any|an?)$/.test(lower),
  );
  const [, one, next] = affirmed.statement?.core ?? [];
  if (!sort || more.length > 0 || !one || has(next, 'Noun')) return null;
  const kind = kindNamedBy(sort.lower);
  const isKin =
    /^(?:child|sibl)/.test(normalOf(sort)) && groundsFor(normalOf(sort)).has(normalOf(one));
  const isOne = isKin || (kind !== undefined && kind === kindOf(one.lower));
  return isOne ? { reason: 'changed', isCertain: affirmed === newer } : null;
}

function saysAnEnding({ statement }: ReadMemory): boolean {
  if (statement === null) return false;
  const { verb, core, ended, tense } = statement;
  const leaves = /^(?:stop|quit)$/.test(verb) || (verb === 'give' && core[0]?.lower === 'up');
  return ended || tense === 'former' || (leaves && happened(statement));
}

function isTelling(term: string): boolean {
  const isLight = [...LIGHT_VERBS].some((verb) => verb !== 'enjoy' && termOf(verb) === term);
  return !isLight && !LEAVING.has(term) && !SITTINGS.has(term) && !/^(?:to|for|any)$/.test(term);
}

function activityTermsOf(memory: ReadMemory): string[] {
  const dates = saysAnEnding(memory) ? memory.words.filter(({ date }) => date).map(normalOf) : [];
  return memory.terms.filter((term) => isTelling(term) && !dates.includes(term));
}

/** Its subject, verb and object, without the where, when and with whom. */
function headTermsOf({ statement, terms }: ReadMemory): readonly string[] {
  if (statement === null) return terms;
  const { clause, core, verb } = statement;
  const end = core.findIndex(
    (word, i) =>
      /^(?:every|each|twice|once|most|often|regularly|daily|weekly)$/.test(word.lower) ||
      (/^(?:on|at|in|with|after|before|for)$/.test(word.lower) && (i > 0 || verb !== 'go')),
  );
  const object = end < 0 ? core : core.slice(0, end);
  return [...termsIn(clause.subject), termOf(verb), ...termsIn(object)].filter(isTelling);
}
