import { groupBy } from '../../collections/group-by.js';
import { TOOL_KINDS, PROGRAMMING_LANGUAGES } from '../../write/classify/lexicon/kinds.js';
import { isRelation } from '../../write/classify/party.js';
import { has, type Words } from '../../write/grammar/words.js';
import { kindOf } from '../../write/verify/lexicon/kinds.js';
import type { Mention } from '../reading/mentions.js';

export const ENTITY_KINDS = ['person', 'animal', 'place', 'organisation', 'thing'] as const;
export type EntityKind = (typeof ENTITY_KINDS)[number];

export interface Entity {
  /** `entityKeyOf` its name. */
  readonly key: string;
  readonly name: string;
  readonly kind: EntityKind;
}

const ORGANISATION: RegExp =
  /\b(?:inc|ltd|llc|gmbh|corp|plc|university|college|school|bank|hospital|institute|labs?|club|group|foundation|society|company)\b/i;
const PLACE: RegExp =
  /\b(?:street|road|avenue|lane|park|lake|river|mountains?|mount|island|beach|canyon|valley|square|city|bay)\b/i;

/** By the words around it first, since a Paris may be a cat and a Jordan a person or a place. */
export function kindOfName({ text, key, words: own }: Mention, words: Words): EntityKind {
  const at = words.findIndex((word) => word === own[0]);
  const before = words
    .slice(Math.max(0, at - 3), at)
    .filter((word) => !has(word, 'Sign') && !/^(?:named|called|is)$/.test(word.lower));
  const lead = before.map(({ lower }) => lower).join(' ');
  if (kindOf(before.at(-1)?.lower.replace(/'s$/, '') ?? '') === 'animal') return 'animal';
  if (isRelation(before.at(-1)) || /^(?:Dr|Mr|Mrs|Ms|Prof)\b/.test(text)) return 'person';
  if (own.some((word) => has(word, 'Code', 'Quoted'))) return 'thing';
  if (ORGANISATION.test(text) || /\b(?:work\w*|job|employed) (?:at|for|by)$|\bjoined$/.test(lead))
    return 'organisation';
  if (TOOL_KINDS.has(key) || PROGRAMMING_LANGUAGES.has(key)) return 'thing';
  if (PLACE.test(text) || /\b(?:liv\w+|based|born) in$|\b(?:moved|trip|flew) to$/.test(lead))
    return 'place';
  if (own.some((word) => has(word, 'Person'))) return 'person';
  if (own.some((word) => has(word, 'Place', 'City', 'Country', 'Region'))) return 'place';
  return own.some((word) => has(word, 'Organization')) ? 'organisation' : 'thing';
}

/**
 * Maps each key to the one entity that it stands for. A first name, a surname or initials stand for
 * a full name if there is just one that they could.
 */
export function unifyEntities(mentioned: readonly Entity[]): Map<string, Entity> {
  const entities = [...groupBy(mentioned, ({ key }) => key).values()].map(likeliestOf);
  const longer = groupBy(
    entities.flatMap((entity) => shortFormsOf(entity).map((short) => ({ short, entity }))),
    ({ short }) => short,
  );
  return new Map(
    entities.map((entity) => {
      const [only, ...more] = longer.get(entity.key) ?? [];
      const fits = only && (entity.kind === 'thing' || entity.kind === only.entity.kind);
      return [entity.key, fits && more.length === 0 ? only.entity : entity];
    }),
  );
}

function likeliestOf(spellings: readonly [Entity, ...Entity[]]): Entity {
  const commonest = <Value extends string>(values: readonly Value[]): Value | undefined =>
    [...groupBy(values, (value) => value)].sort(
      ([a, as], [b, bs]) => bs.length - as.length || b.length - a.length || (a < b ? -1 : 1),
    )[0]?.[0];
  const kinds = spellings.map(({ kind }) => kind);
  return {
    key: spellings[0].key,
    name: commonest(spellings.map(({ name }) => name)) ?? spellings[0].name,
    kind: kinds.includes('animal')
      ? 'animal'
      : (commonest(kinds.filter((kind) => kind !== 'thing')) ?? 'thing'),
  };
}

function shortFormsOf({ key, kind, name }: Entity): string[] {
  const parts = key.split(' ');
  if (parts.length < 2 || !/^\p{Lu}/u.test(name) || /['’]s /.test(name)) return [];
  if (kind === 'person') return [...new Set([parts[0] ?? key, parts.at(-1) ?? key])];
  const initials = parts
    .filter((part) => !/^(?:of|the|and|for)$/.test(part))
    .map(([first]) => first);
  return initials.length >= 3 ? [initials.join('')] : [];
}
