import type { Candidate } from '#contracts';
import { truncate } from '../../text/clean-text.js';
import { has } from '../grammar/words.js';
import type { Turn } from '../turn.js';
import { candidateOf } from './draft.js';
import type { Draft } from './draft.js';
import { ownSentences } from './own-words.js';
import { plainDraft, remarksIn } from './remarks.js';

const MAX_CHARACTERS = 4_000;
const MAX_REPORTS = 3;
/** Deeds with an effect outside the conversation. Most replies have none, and are never parsed. */
const REPORT =
  /\bI(?:['’]ve| have)? (?:just |also |now |successfully )?(?:fixed|deployed|merged|created|deleted|removed|renamed|moved|installed|upgraded|updated|migrated|configured|restarted|reverted|rolled|committed|pushed|opened|closed|filed|booked|scheduled|cancell?ed|ordered|refunded|issued|sent|ran|added|changed|set|enabled|disabled|patched|found|traced|discovered|confirmed|escalated)\b/;
const ABOUT_THE_USER = /\b(?:users?|you|always|never|must|should)\b/i;

function isReport({ clause }: Draft): boolean {
  const done = clause.tense === 'past' || clause.tense === 'perfect';
  const specific = clause.rest.some((word) => has(word, 'Name', 'Code', 'Number'));
  return done && specific && clause.subject[0]?.lower === 'i';
}

/** What an agent says that it did or found: events about the assistant, and nothing else. */
export function agentReports(turn: Turn): Candidate[] {
  const text = truncate(turn.text, MAX_CHARACTERS);
  if (!REPORT.test(text)) return [];
  return ownSentences(text)
    .filter((sentence) => REPORT.test(sentence) && !ABOUT_THE_USER.test(sentence))
    .slice(0, MAX_REPORTS)
    .flatMap((sentence) => remarksIn(sentence, turn))
    .map((remark) =>
      plainDraft({
        ...remark,
        words: remark.words.map((word) =>
          word.lower === 'your' ? { ...word, text: 'the', lower: 'the' } : word,
        ),
      }),
    )
    .filter((draft) => draft !== null)
    .filter(isReport)
    .map((draft) => {
      const reading = {
        ...draft.reading,
        type: 'event',
        subject: 'assistant',
        exclusive: false,
        keyed: false,
      } as const;
      return candidateOf({ ...draft, reading }, turn);
    });
}
