import type { DocumentId } from '#contracts';
import type { Link } from '../hits.js';
import { ownMatchOf, type Match } from './contender.js';
import { placesOf } from './surroundings.js';
import type { TermSet, TextMatch } from './text-match.js';

/** The best way through the graph from a good hit to another document. */
export interface Path {
  /** How well its start matches, times the specificity of each link. */
  readonly strength: number;
  /** The query's terms in all the documents on it. */
  readonly terms: TermSet;
  /** The share of the query that the way there adds, if the document adds to the way in turn. */
  readonly bridged: number;
}

/** What a path keeps of its strength for each step after the first. */
const FURTHER = 0.5;

/**
 * "Where does my manager live?" is answered by "My manager is Ines" with "Ines lives in Porto".
 * Each has a part of the query, so each is credited with the other's.
 */
export function pathsAlong(
  links: readonly Link[],
  matches: ReadonlyMap<DocumentId, Match>,
  text: TextMatch,
): Map<Match, Path> {
  const paths = new Map<Match, Path>();
  const offer = (match: Match, path: Path): void => {
    const known = paths.get(match);
    if (!known || worthOf(path) > worthOf(known)) paths.set(match, path);
  };
  const found = (ids: readonly DocumentId[]): Match[] => ids.flatMap((id) => matches.get(id) ?? []);

  for (const { from, to, specificity } of links) {
    for (const start of found(from)) {
      const way = paths.get(start);
      const before = way?.terms ?? start.terms;
      const strength = specificity * Math.max(ownMatchOf(start), FURTHER * (way?.strength ?? 0));
      for (const end of found(to).filter((each) => !sayTheSame(start, each))) {
        const terms = before | end.terms;
        const isJoint = terms !== before && terms !== end.terms;
        const gainOver = ({ terms: own }: Match): number =>
          isJoint ? specificity * (text.coverage(terms) - text.coverage(own)) : 0;
        offer(end, { strength, terms, bridged: gainOver(end) });
        if (isJoint) offer(start, { strength, terms, bridged: gainOver(start) });
      }
    }
  }
  return paths;
}

function worthOf({ strength, bridged }: Path): number {
  return strength * (1 + 4 * bridged);
}

/** A memory and its own message share their entities, and lead nowhere by them. */
function sayTheSame(a: Match, b: Match): boolean {
  const places = placesOf(b.document);
  return (
    a === b ||
    placesOf(a.document).some(({ messageId }) =>
      places.some((each) => each.messageId === messageId),
    )
  );
}
