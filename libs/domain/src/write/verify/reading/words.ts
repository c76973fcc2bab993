import { kindOf } from '../lexicon/kinds.js';
import { FOREIGN_FUNCTION_WORDS, FOREIGN_NEGATORS } from '../lexicon/other-languages.js';
import { FUNCTION_WORDS, stemOf } from '../lexicon/word-classes.js';

/** How a word is meant: as a claim, or inside a question, a supposition, a wish or a quotation. */
export type Mood = 'stated' | 'asked' | 'supposed' | 'wished' | 'quoted';
export type Polarity = 'affirmed' | 'denied' | 'ended';

/** Reading a text fills in the fields that are not read-only, one pass each. */
export interface Word {
  readonly text: string;
  readonly lower: string;
  readonly stem: string;
  /** For an everyday thing, its kind: `animal`, `colour`. */
  readonly kind: string | undefined;
  readonly index: number;
  /** The punctuation and space between the previous word and this one. */
  readonly gap: string;
  /** Ends in 's, or is "my", "your" and the like. */
  possessive: boolean;
  /** The participant of the conversation to whom it refers. */
  person: string | null;
  /** What it does in the sentence, when that is anything but carrying a claim. */
  role: 'claim' | 'grammar' | 'number' | 'date' | 'negator';
  polarity: Polarity;
  /** True for the word at which a negation is aimed. */
  aimedAt: boolean;
  mood: Mood;
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const TOKEN =
  /[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}_]|['’](?=\p{L})|[.,:](?<=\d.)(?=\d)){0,200}[+#]{0,2}/gu;
const SEGMENTER = new Intl.Segmenter('zh', { granularity: 'word' });

const CONTRACTIONS: Readonly<Record<string, string>> = {
  m: 'am',
  re: 'are',
  ve: 'have',
  ll: 'will',
  d: 'would',
};
const SPELLED_OUT: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "can't": 'can not',
    cant: 'can not',
    cannot: 'can not',
    "won't": 'will not',
    "ain't": 'is not',
    "let's": 'let us',
    im: 'i am',
    ive: 'i have',
    gonna: 'going to',
    wanna: 'want to',
  }),
);

export function isUnspaced(text: string): boolean {
  return UNSPACED.test(text);
}

function expand(lower: string, english: boolean): string[] {
  if (!english) return lower.replace(/^n'/, "ne'").replace(/^j'/, "je'").split("'");
  const known = SPELLED_OUT.get(lower);
  if (known !== undefined) return known.split(' ');
  const negated = /^(\w+)n't$|^(do|does|did|is|are|was|have|has)nt$/.exec(lower);
  if (negated) return [negated[1] ?? negated[2] ?? '', 'not'];
  const [, host, ending = ''] = /^(.+)'(m|re|ve|ll|d|s)$/.exec(lower) ?? [];
  if (host === undefined) return [lower];
  if (ending !== 's') return [host, CONTRACTIONS[ending] ?? ending];
  return FUNCTION_WORDS.has(host) ? [host, 'is'] : [`${host}'`];
}

/** Negating characters join their neighbours in a dictionary's words, so they are cut off first. */
function pieces(token: string): string[] {
  if (!isUnspaced(token)) return [token];
  return token
    .split(/(不|没|沒|用户|用戶|我|ません|ない|なかっ)/)
    .flatMap((part) =>
      FOREIGN_NEGATORS.has(part) || (part.length < 3 && /^用/.test(part))
        ? [part]
        : [...SEGMENTER.segment(part)].map(({ segment }) => segment),
    );
}

export function wordsOf(text: string, english: boolean): Word[] {
  const words: Word[] = [];
  let reached = 0;
  for (const match of text.matchAll(TOKEN)) {
    let index = match.index;
    for (const piece of pieces(match[0])) {
      const forms = expand(piece.normalize('NFKC').toLowerCase().replaceAll('’', "'"), english);
      for (const form of forms) {
        const lower = form.replace(/'$/, '');
        const end = index + piece.length;
        const grammar = english
          ? FUNCTION_WORDS.has(lower)
          : FOREIGN_FUNCTION_WORDS.has(lower) || (lower.length < 2 && !isUnspaced(lower));
        words.push({
          text: forms.length > 1 ? lower : piece.replace(/['’]s$/i, ''),
          lower,
          stem: english ? stemOf(lower) : lower,
          kind: english ? kindOf(lower) : undefined,
          index,
          gap: text.slice(reached, Math.max(reached, index)),
          possessive: form !== lower || /^s['’] /.test(text.slice(end - 1, end + 2)),
          person: null,
          role: grammar ? 'grammar' : 'claim',
          polarity: 'affirmed',
          aimedAt: false,
          mood: 'stated',
        });
        reached = end;
      }
      index += piece.length;
    }
  }
  return words;
}

const ENGLISH =
  /\b(?:the|and|is|are|was|to|of|my|i|you|it|has|have|for|with|user|at|on|that|not|yes|we|from|likes|lives)\b/gi;
const NOT_ENGLISH =
  /(?<![\p{L}'’])(?:ich|und|ist|nicht|der|das|eine?n?|meine?|je|[jl](?=['’]\p{L})|est|les?|une?|pas|el|una|tengo|tiene|soy|mi|en|che|sono|il|não|uma|het|een|ik|jest|się|usuario|utente|utilisateur|nutzer|benutzer|jag|och|är|bir)(?!\p{L})|(?:(?!\p{sc=Latin})\p{L}){1,4}/giu;

/** English unless more of its words say otherwise. When none says, the text beside it decides. */
export function isEnglish(text: string, beside = ''): boolean {
  const sample = text.slice(0, 600);
  const lead = (sample.match(ENGLISH)?.length ?? 0) - (sample.match(NOT_ENGLISH)?.length ?? 0);
  if (lead !== 0) return lead > 0;
  return beside === ''
    ? !/(?<!\p{L})\p{Ll}{0,20}[à-ž]/u.test(sample)
    : isEnglish(`${sample} ${beside}`);
}

export function isCapitalised({ text }: Word): boolean {
  return /^\p{Lu}|^\p{Ll}\p{Lu}/u.test(text);
}

/** The few words from `start` on as plain text, to test a pattern against. */
export function phraseAt(words: readonly Word[], start: number, length = 4): string {
  return words
    .slice(Math.max(0, start), Math.max(0, start + length))
    .map(({ lower }) => lower)
    .join(' ');
}
