import { isRelation } from '../../write/classify/party.js';
import type { Statement } from '../../write/classify/statement.js';
import { DETERMINERS, PREPOSITIONS } from '../../write/grammar/function-words.js';
import { singularOf } from '../../write/grammar/inflect.js';
import { has, isIn, type Word, type Words } from '../../write/grammar/words.js';
import type { MemorySpan } from '../../write/memory/index.js';
import { kindOf } from '../../write/verify/lexicon/kinds.js';
import { isDenial, timeOf } from '../pairs/differences.js';
import { compoundOf, entityKeyOf, type Mention } from '../reading/mentions.js';
import { isDerived, readMemory, type ReadMemory } from '../reading/read-memory.js';
import { type Entity, kindOfName } from './entities.js';

/** `subject` and `object` are the keys of entities. */
export interface Relation {
  readonly subject: string;
  /** In snake case: `lives_in`, `works_at`, `has_sister`, `went_to`. */
  readonly relation: string;
  readonly object: string;
}

export interface MemoryGraph {
  readonly entities: readonly Entity[];
  readonly relations: readonly Relation[];
}

interface Edge {
  readonly subject: Entity;
  readonly relation: string;
  readonly object: Entity;
}

/** However it was worded, a topic's value is one relation. */
const BY_TOPIC: ReadonlyMap<string, string> = new Map([
  ['residence', 'lives_in'],
  ['employer', 'works_at'],
  ['school', 'studies_at'],
]);

/** The entities that a memory speaks of, and the relations that it affirms between them. */
export function graphOf(span: MemorySpan): MemoryGraph {
  const memory = readMemory(span);
  const subject = subjectOf(memory);
  const isAffirmed =
    !isDenial(memory) &&
    memory.said.classification.stance === 'affirms' &&
    timeOf(memory) !== 'modal';
  const edges = [
    ...memory.names.flatMap((name) => kinshipOf(name, memory)),
    ...(subject && memory.statement && isAffirmed && !isDerived(memory)
      ? predicatesOf(subject, memory.statement, memory)
      : []),
  ].filter((edge) => edge.subject.key !== edge.object.key);
  const listed = memory.words.length > 0 ? [] : memory.said.classification.entities;
  const entities = [
    ...(subject ? [subject] : []),
    ...memory.names.map((name) => named(name, memory)),
    ...edges.flatMap((edge) => [edge.subject, edge.object]),
    ...listed.map((name) => entityOf(name, 'thing')),
  ].filter(({ key }) => key !== '');
  const relations = edges.map(({ subject: from, relation, object }) => ({
    subject: from.key,
    relation,
    object: object.key,
  }));
  return {
    entities: entities.filter(({ key }, i) => entities.findIndex((e) => e.key === key) === i),
    relations: [...new Map(relations.map((each) => [JSON.stringify(each), each])).values()],
  };
}

function entityOf(name: string, kind: Entity['kind']): Entity {
  return { key: entityKeyOf(name), name, kind };
}

function named(name: Mention, { words }: ReadMemory): Entity {
  return { key: name.key, name: name.text, kind: kindOfName(name, words) };
}

function selfOf({ self, said }: ReadMemory): Entity {
  const isPerson = self === said.speaker || self === 'user' || /^\p{Lu}\p{Ll}+$/u.test(self);
  return entityOf(self, isPerson ? 'person' : 'thing');
}

function subjectOf(memory: ReadMemory): Entity | null {
  const { statement, names, said } = memory;
  if (statement === null) return entityOf(said.classification.subject, 'thing');
  const { party, clause } = statement;
  if (party.kind === 'speaker') return selfOf(memory);
  const name = names.find(({ words }) => words.at(-1) === clause.subject.findLast(isWord));
  if (name) return named(name, memory);
  const head = party.nouns.at(-1);
  if (head === undefined || head === 'there' || party.same === 'unknown') return null;
  if (party.kind === 'relation')
    return entityOf(party.subject, kindOf(head) === 'animal' ? 'animal' : 'person');
  const isOwned = clause.subject.some((word) => word.lower === 'my' || has(word, 'Owner'));
  const nouns = party.nouns.join(' ');
  return entityOf(isOwned ? `${party.owner}'s ${nouns}` : nouns, 'thing');
}

function isWord(word: Word): boolean {
  return !has(word, 'Sign');
}

/** "My sister Ann", "a dog named Rex", "my manager is Bo", "Ann is Bo's sister". */
function kinshipOf(name: Mention, memory: ReadMemory): Edge[] {
  const words = memory.words.filter(isWord);
  const start = words.findIndex((word) => word === name.words[0]);
  const before = words.slice(0, start);
  while (/^(?:named|called|is|name)$/.test(before.at(-1)?.lower ?? '')) before.pop();
  const after = words.slice(start + name.words.length);
  const told = after[0]?.lower === 'is' ? after.slice(1, after.findIndex(isRelation) + 1) : [];
  const phrase = isRelation(before.at(-1)) ? before : told;
  const role = phrase.at(-1);
  if (role === undefined || isDenial(memory)) return [];
  const owning = phrase
    .slice(-4, -1)
    .findLast((word) => isIn(word, DETERMINERS) || has(word, 'Owner'));
  const ownerName = memory.names.find(({ words: own }) => own.at(-1) === owning);
  const isHad = /^(?:have|own|adopt|get)$/.test(memory.statement?.verb ?? '');
  const mine = /^(?:my|our)$/.test(owning?.lower ?? '') ? selfOf(memory) : null;
  const owner = ownerName ? named(ownerName, memory) : (mine ?? (isHad ? subjectOf(memory) : null));
  const noun = singularOf(role.lower.replace(/'s$/, ''));
  const object = entityOf(name.text, kindOf(noun) === 'animal' ? 'animal' : 'person');
  return owner ? [{ subject: owner, relation: `has_${noun}`, object }] : [];
}

function predicatesOf(subject: Entity, statement: Statement, memory: ReadMemory): Edge[] {
  const { core, clause } = statement;
  const { topicKey, value } = memory.said.classification;
  const main = clause.verbs.at(-1)?.lower.replace(/^(?:am|are|been)$/, 'is') ?? statement.verb;
  const verb = timeOf(memory) === 'future' ? `will_${main}` : main;
  const names = memory.names.filter(({ words }) => core.some((word) => word === words[0]));
  const edges = names.flatMap((name): Edge[] => {
    const isValue = value !== null && entityKeyOf(value) === name.key;
    const byTopic = isValue ? BY_TOPIC.get(topicKey) : undefined;
    const link = linkTo(name.words, core);
    const isKin =
      kinshipOf(name, memory).length > 0 && /^(?:be|have|name|call)$/.test(statement.verb);
    if (byTopic) return [{ subject, relation: byTopic, object: named(name, memory) }];
    if (link === null || isKin) return [];
    return [{ subject, relation: [verb, ...link].join('_'), object: named(name, memory) }];
  });
  // What follows a bare "is" describes its subject, and is no other thing.
  if (names.length > 0 || statement.verb === 'be') return edges;
  const theme = memory.themes.find(({ words }) => linkTo(words, core)?.length === 0);
  const thing = theme ?? memory.themes.find(({ words }) => linkTo(words, core)?.length === 1);
  const link = thing && linkTo(thing.words, core);
  return thing && link
    ? [
        {
          subject,
          relation: [verb, ...link].join('_'),
          object: entityOf(compoundOf(thing, core), 'thing'),
        },
      ]
    : [];
}

/** The words that lead from the verb to a phrase, or null if it is no object of that verb. */
function linkTo(phrase: Words, core: Words): string[] | null {
  const at = core.findIndex((word) => word === phrase[0]);
  const next = core[at + phrase.length];
  const isName = has(phrase[0], 'Name', 'Code');
  if (at < 0 || has(phrase.at(-1), 'Owner')) return null;
  if (has(next, 'Noun') && !has(next, 'Pronoun', 'Date') && (isName || !has(next, 'Name')))
    return null;
  const before = core.slice(0, at);
  if (before.some((word, i) => i > 0 && has(word, 'Verb') && !has(word, 'Gerund'))) return null;
  const last = before.findLastIndex((word) => isIn(word, PREPOSITIONS));
  const preposition = before[last];
  if (preposition === undefined) return [];
  const object = before.slice(0, last).findLast((word) => has(word, 'Noun', 'Adjective', 'Gerund'));
  const isPlain = object !== undefined && !has(object, 'Name', 'Code', 'Pronoun');
  return [...(isPlain ? [object.lower] : []), preposition.lower];
}
