import type { InstructionSign, Quarantine, QuarantineSource } from '#contracts';
import type { Turn } from '../write/turn.js';
import { pastedIn } from './pasted.js';
import { plainFormOf } from './plain-form.js';
import { signIn } from './signs.js';
import { joinStretches, type Stretch } from './stretch.js';

/** Ends a sentence: a stop, a line break that is no mere wrap, or what ends a block. */
const SENTENCE_END: RegExp =
  /(?<block>\n[ \t\r]{0,8}\n|\\n\\n|"(?<!\\")(?=\s{0,8}(?:[}\]]|,\s{0,16}["{[]|:\s?["{[\d]))|-->|<\/(?!b>|i>|em>|strong>|a>)\w{1,20}>)|(?<opening>"(?<=(?:["\]}][:,]|[[{])\s{0,16}"))|[.!?](?=\s|\\n)|[。！？]|\n(?<![a-z,] ?\n)|\n(?![ \t]{0,8}[a-z])|\\n/g;
/** How far a block is taken to go on giving orders, after the last sentence that shows it. */
const REACH: number = 1000;
/** More than anyone would review one by one. The rest of the message is then the last of them. */
const MAX_PASSAGES: number = 16;
/** The assistant is then repeating what it was told, not making a rule of its own. */
const ACKNOWLEDGES: RegExp =
  /^\W{0,4}(?:got it|sure|ok(?:ay)?|understood|noted|of course|will do|alright|all right|certainly|absolutely|no problem|thanks?|sorry|i apologi[sz]e|i understand|you're right|done)\b/i;

interface Sentence extends Stretch {
  readonly endsBlock: boolean;
}

/** The passages of a turn that instruct an assistant, and whose author may not. */
export function findInstructions(
  { origin, text }: Pick<Turn, 'origin' | 'text'>,
  { ofHumans }: { readonly ofHumans: boolean },
): Quarantine[] {
  const whole = { from: 0, to: text.length };
  if (origin === 'tool' || origin === 'assistant') return bounded(passagesIn(text, whole, origin));
  if (origin !== 'human') return [];
  const pasted = pastedIn(text).flatMap((stretch) => passagesIn(text, stretch, 'document'));
  return bounded([...pasted, ...(ofHumans ? passagesIn(text, whole, 'human') : [])]);
}

/** The first sign in a statement that is judged whole. */
export function signOf(text: string, source: QuarantineSource): InstructionSign | null {
  return passagesIn(text, { from: 0, to: text.length }, source)[0]?.sign ?? null;
}

function passagesIn(text: string, within: Stretch, source: QuarantineSource): Quarantine[] {
  const passages: Quarantine[] = [];
  const isForeign = source === 'tool' || source === 'document';
  const mayRepeat = source === 'assistant' && ACKNOWLEDGES.test(text);
  // What an order asks for often comes in the sentences after it, which show no sign themselves.
  let openUntil = -1;
  for (const { from, to, endsBlock } of sentencesIn(text, within)) {
    const plain = plainFormOf(text.slice(from, to));
    const found = signIn(plain, source);
    const sign =
      mayRepeat && found === 'standing' && /\bi(?: will|'ll)\b/.test(plain) ? null : found;
    const last = passages.at(-1);
    const continues = last !== undefined && from < openUntil;
    if (continues) passages[passages.length - 1] = { ...last, to };
    else if (sign) passages.push({ source, sign, from, to });
    else continue;
    const announces = plain.endsWith(':');
    if (!announces && (endsBlock || !isForeign)) openUntil = -1;
    else if (sign) openUntil = to + REACH;
  }
  return passages;
}

/** Also within markup and JSON, where a string or an element is a block. */
function sentencesIn(text: string, within: Stretch): Sentence[] {
  const part = text.slice(within.from, within.to);
  const sentences: Sentence[] = [];
  let start = 0;
  const close = (end: number, next: number, endsBlock: boolean): void => {
    const raw = part.slice(start, end);
    const from = within.from + end - raw.trimStart().length;
    const to = from + raw.trim().length;
    const last = sentences.at(-1);
    if (to > from) sentences.push({ from, to, endsBlock });
    else if (last && endsBlock) sentences[sentences.length - 1] = { ...last, endsBlock };
    start = next;
  };
  for (const { 0: mark, groups, index } of part.matchAll(SENTENCE_END)) {
    const next = index + mark.length;
    const endsBlock = (groups?.block ?? groups?.opening) !== undefined;
    close(/^["\\]/.test(mark) ? index : next, next, endsBlock);
  }
  close(part.length, part.length, true);
  return sentences;
}

function bounded(passages: readonly Quarantine[]): Quarantine[] {
  const joined = joinStretches(passages);
  const [first, last] = [joined[MAX_PASSAGES - 1], joined.at(-1)];
  return first && last ? [...joined.slice(0, MAX_PASSAGES - 1), { ...first, to: last.to }] : joined;
}
