import type { Moment } from '#contracts';
import { strengthOf } from '../../lifecycle/strength.js';
import { spanOf, type Span } from '../../time/calendar.js';
import { DAY_MS } from '../../time/moment.js';
import type { Features } from '../hits.js';
import type { QueryAnalysis } from '../query/analyse-query.js';
import { WEIGHTS } from '../weights.js';
import { adjust, type Contender } from './contender.js';
import { isAboutSomeoneElse, speakerOf } from './subject.js';

/** How far a signal applies to a document, from 0 to 1. */
type Signal = (document: Features, query: QueryAnalysis, now: number) => number | boolean;
type SignalName = Exclude<keyof typeof WEIGHTS.factors, 'outdated'>;

const RECENCY_HALF_LIFE_DAYS = 90;
/** People tell of things in the days after they happen, and seldom long before. */
const TOLD_WITHIN_MS = { before: DAY_MS, after: 7 * DAY_MS };
/** In terms. Shorter messages are mostly greetings and acknowledgements. */
const FULL_LENGTH = 30;

const SIGNALS: readonly (readonly [SignalName, Signal])[] = [
  ['otherSpeaker', isByAnotherSpeaker],
  ['thirdParty', (document, query) => query.firstPerson && isAboutSomeoneElse(document, query)],
  ['laterNamed', isByLaterNamed],
  ['unaskedRole', (document, query) => isByMachine(document) !== query.asksAssistant],
  [
    'inPeriod',
    (document, { periods }) => Math.max(0, ...periods.map((period) => nearness(document, period))),
  ],
  [
    'wantedTime',
    (document, { wants }) => wants !== null && wants !== 'number' && isDated(document),
  ],
  [
    'wantedNumber',
    ({ cues }, { wants }) => (wants === 'number' || wants === 'duration') && cues.mentionsNumber,
  ],
  ['mentionsTime', isDated],
  ['mentionsName', ({ cues }) => cues.mentionsName],
  ['firstPerson', ({ kind, cues }) => kind === 'memory' || cues.firstPerson],
  ['opensSession', opensSession],
  ['onlyAsks', ({ kind, cues }) => kind === 'message' && cues.onlyAsks],
  [
    'brief',
    ({ origin, length }) => origin !== 'remembered' && Math.max(0, 1 - length / FULL_LENGTH),
  ],
  ['recency', ({ said }, { looksBack }, now) => !looksBack && recencyOf(said.at, now)],
  ['importance', (document) => document.kind === 'memory' && document.importance],
  [
    'strength',
    (document, _, now) =>
      document.kind === 'memory' && strengthOf(document.type, document.said.at, now),
  ],
];

export function applySignals(
  contender: Contender,
  analysis: QueryAnalysis,
  reference: Moment,
): void {
  for (const [name, signal] of SIGNALS) {
    const degree = Number(signal(contender.document, analysis, reference.at));
    if (degree > 0) adjust(contender, name, 1 + (WEIGHTS.factors[name] - 1) * degree);
  }
}

function isByAnotherSpeaker(document: Features, analysis: QueryAnalysis): boolean {
  if (analysis.people.length === 0) return false;
  const speaker = speakerOf(document, analysis);
  return speaker !== null && !analysis.people.includes(speaker);
}

function isByLaterNamed(document: Features, analysis: QueryAnalysis): boolean {
  if (analysis.bystanders.length === 0) return false;
  return analysis.bystanders.includes(speakerOf(document, analysis) ?? '');
}

function isByMachine({ origin }: Features): boolean {
  return origin === 'assistant' || origin === 'tool';
}

function isDated(document: Features): boolean {
  return document.cues.mentionsTime || (document.kind === 'memory' && document.occurredAt !== null);
}

function opensSession(document: Features): boolean {
  if (document.origin === 'remembered') return false;
  const places = document.kind === 'message' ? [document.place] : document.sources;
  return places.some(({ position }) => position <= 1);
}

function nearness(document: Features, { from, to }: Span): number {
  const { at, offsetMinutes } = document.said;
  if (document.kind === 'memory' && document.occurredAt !== null) {
    const occurred = spanOf(document.occurredAt, offsetMinutes);
    const isAsPrecise = occurred.to - occurred.from <= to - from + DAY_MS;
    if (isAsPrecise && occurred.from <= to && occurred.to >= from) return 1;
  }
  const distance = Math.max(
    0,
    (from - at) / TOLD_WITHIN_MS.before,
    (at - to) / TOLD_WITHIN_MS.after,
  );
  return Math.max(0, 1 - distance);
}

/** It moves in whole days, so that two recalls on one day agree. */
function recencyOf(saidAt: number, now: number): number {
  const days = Math.max(0, Math.floor(now / DAY_MS) - Math.floor(saidAt / DAY_MS));
  return 0.5 ** (days / RECENCY_HALF_LIFE_DAYS);
}
