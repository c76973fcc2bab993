import type { DocumentId } from '#contracts';
import { WEIGHTS } from '../weights.js';
import { byValue, type Contender } from './contender.js';
import type { TextMatch } from './text-match.js';

/** One place in the results. */
export interface Slot {
  /** Whose value earned the place. */
  readonly lead: Contender;
  /** What fills it: the lead, or its memory or source. */
  readonly shown: Contender;
  readonly standsFor: readonly DocumentId[];
}

/** A message says little beyond its memory while it has at most this many more terms. */
const SPARE_TERMS = 10;
/** A memory accounts for its message's match when it has this share of the matching words. */
const ACCOUNTS_FOR = 0.8;
const WHOLE_QUERY = 0.95;
const MAX_STAND_INS = 8;

/** Gives a memory and its own source one place between them. Takes contenders best first. */
export function onePlaceEach(ranked: readonly Contender[], text: TextMatch): Slot[] {
  const twins = twinsOf(ranked);
  const placed = new Set<Contender>();
  const slots: Slot[] = [];
  for (const lead of ranked) {
    if (placed.has(lead)) continue;
    const twin = twins.get(lead)?.find((other) => !placed.has(other));
    const shown = twin ? moreUseful(lead, twin, text) : lead;
    const covered = twins.get(shown) ?? [];
    const standsFor = covered.filter((other) => !placed.has(other)).slice(0, MAX_STAND_INS);
    slots.push({ lead, shown, standsFor: standsFor.map(({ match }) => match.document.id) });
    for (const contender of [shown, ...covered]) placed.add(contender);
  }
  return slots;
}

/** The memory is the cleaner answer, unless its message has more to say on the matter. */
function moreUseful(lead: Contender, twin: Contender, text: TextMatch): Contender {
  const [memory, message] = lead.match.document.kind === 'memory' ? [lead, twin] : [twin, lead];
  if ('outdated' in memory.rules) return message;
  if ('exact' in memory.rules || 'replacesOutdated' in memory.rules) return memory;
  if ('outdated' in message.rules) return lead;
  const accounts =
    text.worthOf(memory.match.occurrences.keys()) >=
    ACCOUNTS_FOR * text.worthOf(message.match.occurrences.keys());
  const saysLittleMore =
    message.match.document.length - memory.match.document.length <= SPARE_TERMS;
  const hasWholeQuery = text.coverage(memory.match.terms) >= WHOLE_QUERY;
  const hasAskedTopic = (memory.match.channels.topicKey?.score ?? 0) >= WEIGHTS.keys.named;
  return hasAskedTopic || (accounts && (saysLittleMore || hasWholeQuery)) ? memory : message;
}

/** Each memory's sources and each message's memories, best first. */
function twinsOf(ranked: readonly Contender[]): Map<Contender, Contender[]> {
  const byId = new Map(ranked.map((contender) => [contender.match.document.id, contender]));
  const twins = new Map<Contender, Contender[]>();
  for (const memory of ranked) {
    const { document } = memory.match;
    if (document.kind !== 'memory') continue;
    const sources = document.sources.flatMap(({ messageId }) => byId.get(messageId) ?? []);
    twins.set(memory, sources.sort(byValue));
    for (const message of sources) twins.set(message, [...(twins.get(message) ?? []), memory]);
  }
  return twins;
}
