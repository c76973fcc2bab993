import type { Candidate } from '#contracts';
import { speakerOf } from '../classify/classify-statement.js';
import { isEnglish } from '../grammar/language.js';
import { isFirstPerson } from '../grammar/voice.js';
import { isHuman, mayBeEvidence } from '../turn.js';
import type { Turn } from '../turn.js';
import { agentReports } from './agent-reports.js';
import { announcedDraft } from './announcements.js';
import { answerDraft } from './answers.js';
import { pronounDraft } from './antecedents.js';
import { withItsDetail, withItsForerunner } from './details.js';
import { candidateOf } from './draft.js';
import type { Draft } from './draft.js';
import { revisedDraft, revisionIn } from './ellipsis.js';
import { withItsTarget } from './endings.js';
import { withoutListings } from './listings.js';
import { verbatimCandidate } from './other-languages.js';
import { ownSentences, startsRolePlay } from './own-words.js';
import { presupposedDrafts } from './presupposed.js';
import { standsAlone } from './references.js';
import { mayTellSomething, plainDraft, remarksIn } from './remarks.js';
import type { Remark } from './remarks.js';
import { isSpecific, substanceOf } from './substance.js';
import { worthOf } from './worth.js';

/** In a longer message, sentences about no one present are most likely a pasted article. */
const ARTICLE_LENGTH = 600;

function leansOnContext(remark: Remark): boolean {
  const opener = remark.words[0]?.lower ?? '';
  const personal = /^(?:he|she|his|her)$/.test(opener);
  return (
    personal || (opener === 'it' && remark.words.some(isSpecific)) || revisionIn(remark) !== null
  );
}

function isSameVoice(earlier: Turn, turn: Turn): boolean {
  return isHuman(earlier.origin) && earlier.speaker === turn.speaker;
}

/** What the speaker's last turn ended on. Read only when a remark needs it. */
function lastDraftBefore(turn: Turn, before: readonly Turn[]): Draft | null {
  const at = before.findLastIndex((earlier) => isSameVoice(earlier, turn));
  const earlier = before[at];
  return earlier ? (draftsOf(earlier, before.slice(0, at)).at(-1) ?? null) : null;
}

function shortAnswer(
  sentence: string | undefined,
  turn: Turn,
  before: readonly Turn[],
): Draft | null {
  const asking = before.at(-1);
  if (sentence === undefined || asking === undefined || !mayBeEvidence(asking.origin)) return null;
  if (asking.origin === 'tool' || speakerOf(asking) === speakerOf(turn)) return null;
  const draft = answerDraft(sentence, turn, asking);
  return draft && standsAlone(draft.clause.words) ? draft : null;
}

function isKept(draft: Draft, turn: Turn): boolean {
  const impersonal =
    draft.reading.type !== 'instruction' && !draft.clause.words.some(isFirstPerson);
  const article = turn.text.length > ARTICLE_LENGTH && impersonal && !draft.reading.keyed;
  return !article && worthOf(draft, speakerOf(turn)) !== 'none';
}

function draftsOf(turn: Turn, before: readonly Turn[]): Draft[] {
  const sentences = ownSentences(turn.text).filter(isEnglish);
  const answer = shortAnswer(sentences[0], turn, before);
  const drafts = answer ? [answer] : [];
  const remarks = sentences.flatMap((sentence, i) =>
    i >= drafts.length && mayTellSomething(sentence)
      ? remarksIn(sentence, turn, sentences[i - 1])
      : [],
  );
  // What a pronoun may refer to: the statement just made, or at the start the last turn's last.
  let previous: Draft | null | undefined = answer ?? undefined;
  for (const [i, remark] of remarks.entries()) {
    let draft = announcedDraft(remark, remarks[i - 1]);
    if (draft === null && leansOnContext(remark)) {
      if (previous === undefined) previous = lastDraftBefore(turn, before);
      draft =
        previous && (revisedDraft(remark, previous, before) ?? pronounDraft(remark, previous));
    }
    draft ??= plainDraft(remark);
    const kept: Draft[] =
      draft !== null && isKept(draft, turn)
        ? [draft]
        : presupposedDrafts(remark)
            .filter((aside) => isKept(aside, turn))
            .slice(0, 1);
    drafts.push(...kept);
    const apologises = remark.words.some(({ lower }) =>
      /^(?:wrong|mistake|typo|sorry|confusion)$/.test(lower),
    );
    if (kept.length > 0 || (remark.words.length > 4 && !apologises)) previous = kept[0] ?? draft;
  }
  return drafts;
}

/** The solid statements, or failing any, the best of the slight ones. */
function salient(drafts: readonly Draft[], speaker: string): Draft[] {
  const solid = drafts.filter((draft) => worthOf(draft, speaker) === 'solid');
  const bySubstance = drafts.toSorted(
    (a, b) => substanceOf(b.clause.words) - substanceOf(a.clause.words),
  );
  return solid.length > 0 ? solid : bySubstance.slice(0, 1);
}

/** The statements of one turn that are worth remembering. `before` gives them their context. */
export function extractStatements(turn: Turn, before: readonly Turn[]): Candidate[] {
  if (!mayBeEvidence(turn.origin)) return [];
  if (!isHuman(turn.origin)) return agentReports(turn);
  if (before.some(({ origin, text }) => isHuman(origin) && startsRolePlay(text))) return [];
  const foreign = ownSentences(turn.text).filter((sentence) => !isEnglish(sentence));
  let earlierDrafts: Draft[] | undefined;
  const recent = (): Draft[] =>
    (earlierDrafts ??= before
      .filter((earlier) => isSameVoice(earlier, turn))
      .flatMap((earlier) =>
        draftsOf(earlier, []).flatMap((draft) => withItsDetail(draft, earlier)),
      ));
  const candidates = [
    ...salient(withoutListings(draftsOf(turn, before)), speakerOf(turn))
      .flatMap((draft) => withItsDetail(draft, turn))
      .map((draft) => candidateOf(withItsForerunner(withItsTarget(draft, recent), recent), turn)),
    ...foreign.flatMap((sentence) => verbatimCandidate(sentence, turn) ?? []),
  ];
  return [...new Map(candidates.map((candidate) => [candidate.content, candidate])).values()];
}
