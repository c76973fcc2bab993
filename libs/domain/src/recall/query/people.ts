import { fold } from '../terms/fold.js';
import { isFunctionWord } from '../terms/function-words.js';

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const POSSESSIVE = /^['’]s\b/;
const JOINS_NAMES = /^(?:['’]s)?,? ?(?:and |or |& )?$/i;
/** Labels of a role, which a query uses as ordinary words. */
const ROLE_NAMES: ReadonlySet<string> = new Set(['user', 'assistant', 'system', 'tool']);

export interface Mention {
  /** The speaker's name, folded. */
  readonly speaker: string;
  readonly start: number;
  readonly end: number;
}

/** Where a text names a speaker, in full or by their first name. */
export function mentionsOf(text: string, speakers: readonly string[]): Mention[] {
  const words = [...text.matchAll(WORD)];
  const folded = words.map(([word]) => fold(word));
  const mentions: Mention[] = [];
  const byFirstName = namesByFirstName(speakers);
  words.forEach(({ 0: written, index: start }, at) => {
    const word = folded[at] ?? '';
    // "Will" may be a speaker; "will" is not, and nor is the "Will" that opens a question.
    if (isFunctionWord(word) && (written === word || at === 0)) return;
    const candidates = byFirstName.get(word) ?? [];
    const inFull = candidates.filter(({ parts }) =>
      parts.every((part, n) => folded[at + n] === part),
    );
    for (const { speaker, parts } of inFull.length > 0 ? inFull : candidates) {
      const last = words[inFull.length > 0 ? at + parts.length - 1 : at];
      mentions.push({ speaker, start, end: (last?.index ?? start) + (last?.[0].length ?? 0) });
    }
  });
  return mentions;
}

/** In "What did Ana tell Ben?" the words wanted are Ana's; "Ana and Ben" are equals. */
export function bystandersOf(query: string, mentions: readonly Mention[]): string[] {
  const subjects = new Set<string>();
  let end = mentions[0]?.start ?? 0;
  for (const mention of mentions) {
    if (!JOINS_NAMES.test(query.slice(end, mention.start))) break;
    subjects.add(mention.speaker);
    end = mention.end;
  }
  return mentions.map(({ speaker }) => speaker).filter((speaker) => !subjects.has(speaker));
}

/** The query as the first speaker named would ask it, since that is the voice of what they said. */
export function inFirstPerson(query: string, mentions: readonly Mention[]): string {
  let text = '';
  let copied = 0;
  for (const { speaker, start, end } of mentions) {
    if (speaker !== mentions[0]?.speaker || start < copied) continue;
    const owns = POSSESSIVE.test(query.slice(end, end + 3));
    text += query.slice(copied, start) + (owns ? 'my' : 'I');
    copied = owns ? end + 2 : end;
  }
  const rewritten = text + query.slice(copied);
  // A name alone is all that such a query has to go on.
  return (rewritten.match(WORD) ?? []).length > 1 ? rewritten : query;
}

function namesByFirstName(
  speakers: readonly string[],
): Map<string, { speaker: string; parts: string[] }[]> {
  const names = new Map<string, { speaker: string; parts: string[] }[]>();
  for (const speaker of new Set(speakers.map(fold).sort())) {
    const parts = speaker.match(WORD) ?? [];
    const [first] = parts;
    if (first === undefined || ROLE_NAMES.has(speaker)) continue;
    names.set(first, [...(names.get(first) ?? []), { speaker, parts }]);
  }
  return names;
}
