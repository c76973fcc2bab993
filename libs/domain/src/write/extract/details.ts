import { nameAfter } from '../classify/phrases.js';
import { statementOf } from '../classify/statement.js';
import { endsInS } from '../grammar/inflect.js';
import { capture, matches } from '../grammar/pattern.js';
import { has } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import type { Turn } from '../turn.js';
import { draftOf, spliced } from './draft.js';
import type { Draft } from './draft.js';
import { substanceOf } from './substance.js';

type Parts = readonly (Words | string)[];

function work({ clause: { subject } }: Draft): string {
  const last = subject.at(-1);
  const plural = endsInS(last?.lower ?? '') && !has(last, 'Name');
  return plural || matches(subject, 'i|we', '* and *') ? 'work' : 'works';
}

/** The statement of the topic alone, and that of what it adds. */
function partsOf(draft: Draft): readonly [Parts, Parts] | null {
  const { words, subject, rest, verb, tense } = draft.clause;
  const head = words.slice(0, words.length - rest.length);
  const now = statementOf(draft.clause, '').changed || tense !== 'present' ? 'now' : '';
  const [title, place] = capture(rest, '* at|for|with *');
  const works = [subject, now, work(draft)];
  if (verb === 'be' && title && place) {
    const employer = nameAfter(rest, 'at|for|with');
    const whole = matches(place.slice(place.findIndex((w) => w === employer.at(-1)) + 1), 'now?');
    return whole
      ? [
          [...works, 'at', employer],
          [head, title, head.some(({ lower }) => lower === 'now') ? '' : now],
        ]
      : null;
  }
  const [before, role] = capture(rest, '*? as *');
  if (before && role) {
    if (!matches(role, 'a|an|the|#Actor|#Adjective *?') && !has(role[1], 'Actor')) return null;
    const [job = role, at] = capture(role, '* at|for|with *');
    const [post = job] = capture(job, '* now', '* in|on|since? #When|#Month|#Date|#Number *?');
    const main = [head, before, role.slice(at ? job.length : post.length)];
    return [main, [...works, 'as', post]];
  }
  const at = rest.findIndex(
    ({ lower }, i) =>
      has(rest[i - 1], 'Name') && (lower === 'with' || (lower === 'in' && verb === 'work')),
  );
  const detail = rest.slice(at);
  const lasting = at > 0 && tense === 'present' && !detail.some((word) => has(word, 'When'));
  return lasting && substanceOf(detail) >= 1
    ? [
        [head, rest.slice(0, at)],
        [head, detail],
      ]
    : null;
}

/**
 * "I work at Norvik as a staff engineer" gives two facts. As one, its title would be lost in a repeat
 * of the employer, and would outlive a promotion.
 */
export function withItsDetail(draft: Draft, turn: Turn): Draft[] {
  const { topicKey, value, stance } = draft.reading;
  const parts = /^(?:employer|residence)$/.test(topicKey) && stance === 'affirms' && partsOf(draft);
  const [main, detail] = (parts || []).map((part) =>
    draftOf(spliced(turn, ...part), turn, draft.citations, draft.corrects),
  );
  const sound = main?.reading.topicKey === topicKey && main.reading.value === value;
  if (!sound || !detail || detail.reading.topicKey === topicKey) return [draft];
  // A second job leaves the first one's title standing.
  const exclusive = detail.reading.exclusive && draft.reading.exclusive;
  return [
    { ...main, reading: draft.reading },
    { ...detail, reading: { ...detail.reading, exclusive }, detailOf: draft.reading },
  ];
}

/** A sole job has one title, so a new one takes the place of the last that came with an employer. */
export function withItsForerunner(title: Draft, recent: () => readonly Draft[]): Draft {
  const { reading, detailOf } = title;
  if (reading.topicKey !== 'occupation' || !detailOf?.exclusive) return title;
  const old = recent().findLast(
    (earlier) =>
      earlier.detailOf?.exclusive === true &&
      earlier.reading.topicKey === reading.topicKey &&
      earlier.reading.subject === reading.subject,
  );
  return old ? { ...title, reading: { ...reading, replaces: old.reading.value } } : title;
}
