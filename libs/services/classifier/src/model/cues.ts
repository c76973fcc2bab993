/*
 * Words that must be in the source before a model's reading may retire a memory. In a language
 * that these lists miss, the failure is the safe one: both statements are kept.
 */

function anyOf(words: string, unspaced: string = '(?!)'): RegExp {
  const spaced = words.trim().split(/\s+/).join('|').replaceAll('_', ' ');
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${spaced})(?![\\p{L}\\p{N}])|${unspaced}`, 'iu');
}

const NEGATION: RegExp = anyOf(
  `no not never none neither nor cannot without \\p{L}{2,6}n['’]t nicht kein\\p{L}{0,2} nie niemals
   pas jamais aucune? nunca ningun[ao] non não niet geen nooit inte ikke не нет никогда`,
  '[不没沒]|ない|ません|않|없',
);
const ENDING: RegExp = anyOf(`
  any_?more used_to former(?:ly)? stop(?:s|ped)? quits? left sold lost ended finished completed
  done cancell?ed dropped retired resigned closed deleted removed uninstalled abandoned divorced
  died passed_away g[ai]ven?_(?:up|away) (?:got|gotten)_rid broken?_up moved_(?:out|away)`);
const SUBSTITUTION: RegExp = anyOf(`
  instead rather_than in_place_of switch(?:ed)? swapped replaced? traded changed migrated upgraded
  moved_from statt anstatt au_lieu en_vez en_lugar invece`);
/** These need not name what they replace: it is whatever held before. */
const BARE_SUBSTITUTION: RegExp = anyOf('instead(?!_of) (?:switched|changed|migrated)_to');
const ADDITION: RegExp = anyOf(
  'also too(?![_]\\p{L}) as_well another additional(?:ly)? besides auch aussi también anche',
);
const MISTAKE: RegExp = anyOf(`
  sorry actually correction meant mistaken? wrong typo oops misspoke scratch_that my_bad`);
const CLAUSE_BREAK: RegExp = /[,;!?\n，。；]|\. | (?:and|but|though|although|because|while) /i;

export function isNegated(text: string): boolean {
  return NEGATION.test(text);
}

export function saysASubstitution(text: string): boolean {
  return SUBSTITUTION.test(text);
}

export function saysAnEnding(text: string): boolean {
  return NEGATION.test(text) || ENDING.test(text) || SUBSTITUTION.test(text);
}

/** The clauses that deny, end or replace something. */
export function endingClauses(text: string): string[] {
  return text.split(CLAUSE_BREAK).filter(saysAnEnding);
}

export function replacesWhateverHeld(text: string): boolean {
  return BARE_SUBSTITUTION.test(text) && !/\bfrom\b/i.test(text) && !NEGATION.test(text);
}

export function saysAnAddition(text: string): boolean {
  return ADDITION.test(text);
}

export function admitsAMistake(text: string): boolean {
  return MISTAKE.test(text);
}
