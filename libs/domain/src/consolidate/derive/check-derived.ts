import type { Candidate, Check, Verdict } from '#contracts';
import { calendarDateOf } from '../../time/index.js';
import { signOf } from '../../trust/index.js';
import type { MemorySpan } from '../../write/memory/index.js';
import { groundsFor } from '../../write/verify/lexicon/paraphrases.js';
import { isTimeKind, kindOf } from '../../write/verify/lexicon/kinds.js';
import { WEIGHTY } from '../../write/verify/lexicon/paraphrases.js';
import { stemOf } from '../../write/verify/lexicon/word-classes.js';
import { isDenial } from '../pairs/differences.js';
import { LIGHT_VERBS, termOf } from '../reading/lexicon.js';
import { entityKeyOf } from '../reading/mentions.js';
import { isCurrent, ownerOf, readMemory, type ReadMemory } from '../reading/read-memory.js';
import { normalOf, type Wording, wordingOf } from '../reading/wording.js';
import { type Occurrence, occurrenceOf } from './occurrence.js';
import { cadenceAmong, occurrencesLike, RECURRENCE_PREFIX } from './recurrence.js';
import { isRecurring, mayBearReflection, mentions, speakerOf, THEME_PREFIX } from './reflection.js';

type Fault = readonly [Check, string];
type Evidence = readonly [ReadMemory, ...ReadMemory[]];

/** Judges a distilled fact or a reflection against the memories that it rests on. */
export function checkDerived(candidate: Candidate, memories: readonly MemorySpan[]): Verdict {
  const fault = faultOf(candidate, memories);
  return fault ? { outcome: 'drop', check: fault[0], reason: fault[1] } : { outcome: 'pass' };
}

function faultOf(candidate: Candidate, memories: readonly MemorySpan[]): Fault | null {
  const isCited = ({ assertions }: MemorySpan, cited: Candidate['citations']): boolean =>
    assertions.some(({ said: { sources } }) =>
      cited.some(({ messageId }) => sources.some((source) => source.messageId === messageId)),
    );
  const quoted = memories.flatMap(({ assertions }) =>
    assertions.flatMap(({ said }) => said.sources),
  );
  const isQuoted = candidate.citations.every(({ messageId, quote }) =>
    quoted.some((source) => source.messageId === messageId && source.quote === quote),
  );
  if (!isQuoted) return ['quotation', 'It quotes words that none of its evidence quotes.'];
  const [first, ...rest] = memories
    .filter((span) => isCurrent(span) && isCited(span, candidate.citations))
    .map(readMemory);
  if (first === undefined || rest.length === 0)
    return ['evidence', 'It rests on fewer than two current memories.'];
  const evidence: Evidence = [first, ...rest];
  if (candidate.type !== 'fact' || signOf(candidate.content, 'tool') !== null)
    return ['inference', 'What is derived from memories may only state a fact.'];
  const subject = candidate.subject.toLowerCase();
  const isAbout = (memory: ReadMemory): boolean =>
    [memory.said.classification.subject, speakerOf(memory), memory.self].some(
      (who) => who.toLowerCase() === subject,
    );
  if (!evidence.every(isAbout)) return ['entity', 'Some of its evidence is about someone else.'];

  const wording = wordingOf(candidate.content, ownerOf(candidate.subject), first.said.said);
  const topicKey = candidate.classification?.topicKey ?? '';
  if (topicKey.startsWith(RECURRENCE_PREFIX))
    return particularsFault(wording, evidence) ?? recurrenceFault(candidate, wording, evidence);
  if (!evidence.every(mayBearReflection))
    return ['evidence', 'A reflection may rest only on facts and events that people told.'];
  return (
    particularsFault(wording, evidence) ??
    (topicKey.startsWith(THEME_PREFIX)
      ? themeFault(wording, evidence)
      : insightFault(wording, evidence))
  );
}

/** Names, numbers and things of a kind are never inferred. */
function particularsFault({ names, figures, words }: Wording, evidence: Evidence): Fault | null {
  const known = new Set(evidence.flatMap(({ terms }) => terms));
  const text = ` ${evidence.map(({ said }) => entityKeyOf(`- ${said.content} ${said.speaker}`)).join(' ')} `;
  const name = names.find(({ key, words: parts }) => {
    return !text.includes(` ${key} `) && !parts.every((part) => known.has(normalOf(part)));
  });
  if (name) return ['entity', `Its evidence does not name "${name.text}".`];
  const dates = evidence.map(({ said }) => said.occurredAt ?? calendarDateOf(said.said));
  const isCount = (figure: string): boolean =>
    words.some(
      (word, i) =>
        normalOf(word) === figure &&
        ((words[i + 1]?.lower === 'times' && figure === String(evidence.length)) ||
          words[i - 1]?.lower === 'every'),
    );
  const figure = figures.find(
    (each) =>
      !known.has(each) &&
      !isCount(each) &&
      !(each.length >= 4 && dates.some((date) => date.startsWith(each))),
  );
  if (figure) return ['number', `Its evidence does not give "${figure}".`];
  const thing = words.find((word) => {
    const kind = kindOf(word.lower);
    const isGrounded = [...groundsFor(stemOf(word.lower))].some((ground) => known.has(ground));
    return kind !== undefined && !isTimeKind(kind) && !known.has(normalOf(word)) && !isGrounded;
  });
  return thing ? ['object', `Its evidence does not speak of "${thing.text}".`] : null;
}

function recurrenceFault(
  { content }: Candidate,
  wording: Wording,
  evidence: Evidence,
): Fault | null {
  const spans = evidence.map(({ span }) => span);
  const own = occurrenceOf(evidence[0]);
  const occurrences = own ? occurrencesLike(own, spans) : [];
  if (own === null || occurrences.length < evidence.length)
    return ['relation', 'Its evidence does not tell of one thing, done again.'];
  if (wording.negations > 0) return ['polarity', 'It denies what its evidence tells of.'];
  const tells = ({ verb, activity }: Occurrence): boolean =>
    activity
      .split('_')
      .every(
        (term, i) =>
          wording.terms.join('_').includes(term) ||
          (i === 0 &&
            activity.includes('_') &&
            wording.terms.includes(termOf(verb)) &&
            !LIGHT_VERBS.has(verb)),
      );
  if (!occurrences.some(tells))
    return ['object', 'It speaks of something other than what was done.'];
  const cadence = cadenceAmong(occurrences);
  const isSaid =
    cadence?.period === 'often'
      ? content.includes(' often ') && !content.includes(' every ')
      : content.endsWith(` ${cadence?.phrase}.`);
  return isSaid ? null : ['time', 'The dates of its evidence do not have that rhythm.'];
}

function themeFault({ terms }: Wording, evidence: Evidence): Fault | null {
  if (!terms.some((key) => evidence.every((memory) => mentions(memory, key))))
    return ['object', 'Not all of its evidence speaks of that theme.'];
  return isRecurring(evidence) ? null : ['inference', 'The theme came up on too few occasions.'];
}

/** Code cannot tell whether an insight follows, only that it is anchored and adds nothing grave. */
function insightFault(wording: Wording, evidence: Evidence): Fault | null {
  const known = new Set(evidence.flatMap(({ terms }) => terms));
  const isGrounded = (term: string, terms: ReadonlySet<string>): boolean =>
    terms.has(term) || [...groundsFor(term)].some((ground) => terms.has(ground));
  if (new Set(evidence.map(({ said }) => said.sources[0].messageId)).size < 2)
    return ['evidence', 'It rests on one message.'];
  const grave = wording.terms.find((term) => WEIGHTY.has(term) && !isGrounded(term, known));
  if (grave) return ['inference', 'It makes a weighty claim that its evidence does not make.'];
  const anchored = evidence.filter(({ terms, themes, names }) => {
    const topics = [...themes, ...names].flatMap(({ words }) => words.map(normalOf));
    const anchors = new Set(topics.length > 0 ? topics : terms);
    return wording.terms.some((term) => term.length > 2 && isGrounded(term, anchors));
  });
  if (anchored.length === 0) return ['inference', 'It speaks of nothing that its evidence does.'];
  const denies = wording.negations > 0;
  if (denies ? !evidence.some(isDenial) : anchored.every(isDenial))
    return ['polarity', 'It affirms what its evidence denies, or denies what that affirms.'];
  const rhythm = wording.words.find(
    (word) =>
      (isTimeKind(kindOf(word.lower)) || word.lower === 'every') && !known.has(normalOf(word)),
  );
  return rhythm ? ['time', `Its evidence does not say "${rhythm.text}".`] : null;
}
