import { normaliseTopicKey } from '../../write/classify/index.js';
import { thirdPersonOf } from '../../write/grammar/inflect.js';
import { textOf, type Words } from '../../write/grammar/words.js';
import type { MemorySpan } from '../../write/memory/index.js';
import { haveOneSubject } from '../pairs/differences.js';
import { isCurrent, readMemory } from '../reading/read-memory.js';
import { termsIn } from '../reading/wording.js';
import { type Cadence, cadenceOf } from './cadence.js';
import {
  capitalised,
  citationsOf,
  commonestOf,
  type Derived,
  derivedCandidate,
  subjectInText,
} from './derived.js';
import { type Occurrence, occurrenceOf } from './occurrence.js';

export const RECURRENCE_PREFIX: string = 'routine.';
/** A routine is what holds now, so older occasions have no say in it. */
const MAX_OCCURRENCES: number = 12;

/** The fact that `event` and its like among `others` come to, if it recurs. */
export function distilRecurrence(event: MemorySpan, others: readonly MemorySpan[]): Derived | null {
  const own = isCurrent(event) ? occurrenceOf(readMemory(event)) : null;
  if (own === null) return null;
  const all = occurrencesLike(own, others).slice(-MAX_OCCURRENCES);
  const cadence = cadenceAmong(all);
  if (cadence === null) return null;

  const { subject } = own.memory.said.classification;
  const phraseOf = ({ verb, object }: Occurrence): string =>
    `${verb === 'be' ? 'is' : thirdPersonOf(verb)} ${inTheirWords(object)}`.trim();
  const details = sharedDetailsOf(all);
  const deed = [commonestOf(all.map(phraseOf)), ...details.map(inTheirWords)].join(' ');
  const who = subjectInText(subject);
  const content =
    cadence.period === 'often' ? `${who} often ${deed}.` : `${who} ${deed} ${cadence.phrase}.`;
  const evidence = all.map(({ memory }) => memory);
  const inAll = (list: 'entities' | 'keywords'): string[] =>
    own.memory.said.classification[list].filter((word) =>
      evidence.every(({ said }) => said.classification[list].includes(word)),
    );
  const asked = `${own.verb} ${inTheirWords(own.object)}`.trim();
  const filing = {
    type: 'fact',
    subject,
    topicKey: normaliseTopicKey(RECURRENCE_PREFIX + own.activity),
    value: [cadence.phrase.toLowerCase(), ...details.flatMap(termsIn)].join(' '),
    entities: inAll('entities'),
    keywords: [...inAll('keywords'), 'routine', 'habit'],
    questions: [`How often does ${who} ${asked}?`, `What does ${who} do regularly?`],
    importance: 0.6,
  } as const;
  return {
    kind: 'recurrence',
    candidate: derivedCandidate(
      capitalised(content),
      { ...filing, keywords: [...filing.keywords], questions: [...filing.questions] },
      citationsOf(evidence),
    ),
    evidence: evidence.map(({ id }) => id),
  };
}

/** Oldest first. */
export function occurrencesLike(own: Occurrence, others: readonly MemorySpan[]): Occurrence[] {
  const distinct = new Map([...others, own.memory.span].map((span) => [span.id, span]));
  return [...distinct.values()]
    .filter((span) => isCurrent(span) && span.assertions[0].said.classification.type === 'event')
    .flatMap((span) => occurrenceOf(readMemory(span)) ?? [])
    .filter(
      ({ activity, memory }) => activity === own.activity && haveOneSubject(memory, own.memory),
    )
    .sort((a, b) => a.day - b.day || a.memory.id.localeCompare(b.memory.id));
}

/** An undated event may be one occasion told again, so only a steady rhythm of them counts. */
export function cadenceAmong(occurrences: readonly Occurrence[]): Cadence | null {
  const daysOf = (some: readonly Occurrence[]): number[] => some.map(({ day }) => day);
  const dated = cadenceOf(daysOf(occurrences.filter(({ isDated }) => isDated)));
  if (dated !== null && dated.period !== 'often') return dated;
  const told = occurrences.length > 3 ? cadenceOf(daysOf(occurrences)) : null;
  if (told === null || told.period === 'often') return dated;
  // The day of the telling need not be the day of the deed.
  return { ...told, phrase: told.phrase.replace(/, on .*/, '') };
}

function sharedDetailsOf([first, ...rest]: readonly Occurrence[]): Words[] {
  const keyOf = (phrase: Words): string => termsIn(phrase).join();
  return (first?.details ?? []).filter(
    (phrase) =>
      keyOf(phrase) !== '' &&
      rest.every(({ details }) => details.some((other) => keyOf(other) === keyOf(phrase))),
  );
}

function inTheirWords(words: Words): string {
  return textOf(words)
    .replace(/\b(?:my|our)\b/g, 'their')
    .replace(/\b(?:me|us)\b/g, 'them')
    .replace(/\ban(?= [^aeiouhAEIOUH])/g, 'a')
    .replace(/\ba(?= [aeio])/g, 'an');
}
