import { strengthOf } from '../../lifecycle/strength.js';
import type { Features } from '../hits.js';
import type { QueryAnalysis } from '../query/analyse-query.js';
import { WEIGHTS, type SignalName } from '../weights.js';
import type { Match } from './contender.js';
import type { Path } from './paths.js';
import { isByMachine, type Subject } from './subject.js';
import { placesOf, type Surroundings } from './surroundings.js';
import type { TextMatch } from './text-match.js';
import { distanceFrom, recencyOf } from './times.js';

/** All that is known of one hit. */
export interface Observed {
  readonly match: Match;
  readonly document: Features;
  readonly around: Surroundings;
  readonly subject: Subject;
  readonly path: Path | undefined;
  /** What the cross-encoder made of it, beside the others that it read. */
  readonly judged: number;
}

export interface Question extends QueryAnalysis {
  readonly text: TextMatch;
  readonly now: number;
}

/** How far a signal applies to a hit, mostly from 0 to 1. */
type Measure = (hit: Observed, query: Question) => number | boolean;
type Measures = Partial<Record<SignalName, Measure>>;

/** In terms. Shorter messages are mostly greetings and acknowledgements. */
const FULL_LENGTH = 30;

/** How far the assistant and tools are unasked when a query is not about the asker. */
const IMPERSONAL = 0.35;

/** The channels. Their weighted sum is the fused match. */
const MATCH = {
  words: ({ match }) => match.words,
  meaning: ({ match }) => match.meaning,
  hypothesis: ({ match }) => match.hypothesis,
  key: ({ match, subject }) => match.key * (subject.isSomeoneElse ? WEIGHTS.keys.thirdParty : 1),
  time: ({ match }) => match.time,
  graph: ({ path }) => path?.strength ?? 0,
} satisfies Measures;

const SURROUNDINGS = {
  memoryMeaning: ({ match, document, around }) =>
    document.kind === 'message' && around.turnAt(0).meaning - match.meaning,
  // A subject is often named once and then "it".
  exchangeCoverage: (hit, query) => coverageWithin(hit, -2, 1, query),
  passageCoverage: (hit, query) => coverageWithin(hit, -4, 2, query),
  sessionCoverage: ({ around }, { text }) => text.coverage(around.session.terms),
  questionWords: ({ around }) => around.turnAt(-1).asks && around.turnAt(-1).words,
  questionMeaning: ({ around }) => around.turnAt(-1).asks && around.turnAt(-1).meaning,
  wordsBefore: ({ around }) => around.turnAt(-1).words,
  meaningAfter: ({ around }) => around.turnAt(1).meaning,
  meaningNearby: ({ around }) => around.turnAt(-2).meaning + around.turnAt(2).meaning,
  sessionMeaning: ({ around }) => around.session.meaning,
  // The items of a list were told at different times, so the best session counts for less.
  scattered: (hit, query) =>
    query.wantsSeveral && hit.around.session.meaning + coverageWithin(hit, -4, 2, query),
} satisfies Measures;

const ADJUSTMENTS = {
  bridge: ({ path }) => path?.bridged ?? 0,
  otherSpeaker: ({ subject: { speaker } }, { people }) =>
    people.length > 0 && speaker !== null && !people.includes(speaker),
  laterNamed: ({ subject: { speaker } }, { bystanders }) =>
    speaker !== null && bystanders.includes(speaker),
  thirdParty: ({ subject }, { firstPerson }) => firstPerson && subject.isSomeoneElse,
  unaskedRole: ({ document }, { asksAssistant, impersonal }) =>
    asksAssistant ? !isByMachine(document) : isByMachine(document) && (impersonal ? IMPERSONAL : 1),
  inPeriod: ({ document }, { periods }) => Math.max(0, 1 - distanceFrom(periods, document)),
  nearPeriod: ({ document }, { periods }) => 1 / (1 + distanceFrom(periods, document) / 2),
  wantedTime: ({ document }, { wants }) =>
    wants !== null && wants !== 'number' && isDated(document),
  wantedNumber: ({ document }, { wants }) =>
    (wants === 'number' || wants === 'duration') && document.cues.mentionsNumber,
  // Names are everywhere, so one counts only as far as its text is to the point.
  wantedName: (hit, { wantsName }) => wantsName && hit.document.cues.mentionsName && bearingOf(hit),
  opensSession: ({ document }) => placesOf(document).some(({ position }) => position <= 1),
  asks: ({ document }) => document.kind === 'message' && document.cues.asks,
  onlyAsks: ({ document }) => document.kind === 'message' && document.cues.onlyAsks,
  brief: ({ document }) =>
    document.kind === 'message' && Math.max(0, 1 - document.length / FULL_LENGTH),
  long: ({ document }) => Math.min(1, Math.max(0, Math.log(document.length / FULL_LENGTH))),
  isMemory: ({ document }) => document.kind === 'memory',
  recency: ({ document }, { looksBack, now }) => !looksBack && recencyOf(document.said.at, now),
  importance: ({ document }) => document.kind === 'memory' && document.importance,
  strength: ({ document }, { now }) =>
    document.kind === 'memory' &&
    strengthOf(document.type, Math.max(document.said.at, document.usedAt ?? -Infinity), now),
  reranker: ({ judged }) => judged,
} satisfies Measures;

const MEASURES: Readonly<Record<SignalName, Measure>> = {
  ...MATCH,
  ...SURROUNDINGS,
  ...ADJUSTMENTS,
};
const IN_ORDER: readonly Measure[] = Object.values(MEASURES);

export const SIGNAL_NAMES: readonly SignalName[] = Object.keys(MEASURES).filter(isSignalName);

export function degreesOf(hit: Observed, query: Question): number[] {
  return IN_ORDER.map((measure) => Number(measure(hit, query)));
}

/** The adjustment under which `explain` shows a signal. Null for one that is part of the match. */
export function adjustmentOf(signal: SignalName): string | null {
  if (signal in MATCH) return null;
  return signal in SURROUNDINGS ? 'surroundings' : signal;
}

function isSignalName(name: string): name is SignalName {
  return name in MEASURES;
}

function coverageWithin(
  { match, document, around }: Observed,
  first: number,
  last: number,
  { text }: Question,
): number {
  // A memory is not credited with what else its own message said.
  let terms = document.kind === 'memory' ? match.terms : around.turnAt(0).terms;
  for (let offset = first; offset <= last; offset++) {
    if (offset !== 0) terms |= around.turnAt(offset).terms;
  }
  return text.coverage(terms);
}

function isDated(document: Features): boolean {
  return document.cues.mentionsTime || (document.kind === 'memory' && document.occurredAt !== null);
}

/** How well it matches in its better way, or the question that it answers does. */
function bearingOf({ match, around }: Observed): number {
  const before = around.turnAt(-1);
  return Math.max(match.words, match.meaning, before.asks ? before.words : 0) ** 2;
}
