import { has } from '../../write/grammar/words.js';
import { graphOf } from '../graph/relations.js';
import { termOf, termSet } from '../reading/lexicon.js';
import type { ReadMemory } from '../reading/read-memory.js';
import { normalOf } from '../reading/wording.js';
import { haveOneSubject, isDenial, timeOf } from './differences.js';

const JOINING = termSet('have to with name');

/** The same in another construction, so that neither the subject nor the order need agree. */
export function areRecast(a: ReadMemory, b: ReadMemory): boolean {
  const isPlain = (memory: ReadMemory): boolean =>
    timeOf(memory) === 'holds' && !isDenial(memory) && memory.said.classification.type === 'fact';
  return isPlain(a) && isPlain(b) && (nameOneCompanion(a, b) || tellOneTrait(a, b));
}

function bagOf({ terms }: ReadMemory): string[] {
  return [...new Set(terms.filter((term) => !JOINING.has(term)))].sort();
}

/** "Has a dog named Rex", "their dog is called Rex", "Rex is the name of their dog". */
function nameOneCompanion(a: ReadMemory, b: ReadMemory): boolean {
  const namingOf = (memory: ReadMemory): string | null => {
    const kinship = graphOf(memory.span).relations.find(({ relation }) =>
      relation.startsWith('has_'),
    );
    if (kinship === undefined) return null;
    const { subject, relation, object } = kinship;
    const known = [
      ...subject.split(' '),
      termOf(relation.slice('has_'.length)),
      ...object.split(' '),
    ];
    return bagOf(memory).every((term) => known.includes(term)) ? JSON.stringify(kinship) : null;
  };
  return namingOf(a) !== null && namingOf(a) === namingOf(b);
}

/** "Is allergic to nuts" and "has a nut allergy", but not "is a doctor" and "has a doctor". */
function tellOneTrait(a: ReadMemory, b: ReadMemory): boolean {
  const [is, holds] = a.statement?.verb === 'be' ? [a, b] : [b, a];
  const [trait] = is.statement?.verb === 'be' ? is.statement.core : [];
  if (!trait || !has(trait, 'Adjective') || holds.statement?.verb !== 'have') return false;
  const isItsNoun = holds.words.some(
    (word) => word.lower !== trait.lower && normalOf(word) === normalOf(trait),
  );
  return isItsNoun && haveOneSubject(a, b) && bagOf(a).join() === bagOf(b).join();
}
