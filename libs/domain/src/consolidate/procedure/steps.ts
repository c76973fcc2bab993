import { truncate } from '../../text/clean-text.js';
import {
  baseOf,
  isGerund,
  isPastForm,
  isUnchangedInThePast,
  mayBeVerb,
} from '../../write/grammar/inflect.js';
import { sentencesOf } from '../../write/grammar/sentences.js';
import { wordSet } from '../../write/grammar/word-set.js';
import type { Turn } from '../../write/turn.js';

/** A tool call, or something that the assistant says it did or tells the person to do. */
export interface Step {
  readonly turn: Turn;
  readonly quote: string;
  readonly tool: string | null;
  /** A call's arguments as they were written, or the deed as a command. */
  readonly text: string;
  /** The assistant says itself that it did not work. */
  readonly isAdmittedFailure?: boolean;
}

const MAX_TURN_LENGTH: number = 20_000;
const MAX_QUOTE_LENGTH: number = 300;
/** As a transcript's tool calls are written down. */
const CALL: RegExp = /^Called ([\w.:/-]{1,80})\(/gm;
const SEQUENCE: RegExp =
  /^(?:(?:step )?\d{1,2}[.):]|[-*•]|first(?:ly)?|second(?:ly)?|third|then|next|finally|lastly|now|after that|afterwards|and|ok(?:ay)?|try to),? +/i;
const DOER: RegExp =
  /^(?:I(?:['’]ve|['’]ll| have| will)?|let me|let['’]s) (?:(?:just|also|now|then|first|successfully) )?/i;
const FELL_THROUGH: RegExp =
  /\b(?:failed|errored|timed out|was (?:denied|refused|rejected)|did(?: not|n['’]t) (?:work|help))/i;
const NO_DEEDS = wordSet(`be have think see hope understand know apologize apologise want need feel
  believe mean notice say let thank help like love recommend suggest do note remember`);

export function stepsIn(turn: Turn): Step[] {
  if (turn.origin !== 'assistant') return [];
  const text = truncate(turn.text, MAX_TURN_LENGTH);
  const calls = [...text.matchAll(CALL)];
  if (calls.length === 0) return deedsIn(text, turn);
  return calls.map(({ 0: opening, 1: tool = '', index }, i) => {
    const whole = text.slice(index, calls[i + 1]?.index).trimEnd();
    const quote = truncate(whole, MAX_QUOTE_LENGTH);
    return { turn, quote, tool, text: whole.slice(opening.length).replace(/\)$/, '') };
  });
}

function deedsIn(text: string, turn: Turn): Step[] {
  return text
    .split('\n')
    .flatMap((line) => {
      const isListed = SEQUENCE.test(line.trim());
      const sentences = sentencesOf(line.trim().replace(/^(?:\d{1,2}[.)]|[-*•]) +/, ''));
      return sentences.map(({ text: sentence }, i) => ({
        sentence,
        isListed: isListed && i === 0,
      }));
    })
    .filter(({ sentence }) => sentence.length <= MAX_QUOTE_LENGTH && !/[?:]$/.test(sentence))
    .flatMap(({ sentence, isListed }, i, all) => {
      const [deed = '', objection = ''] = sentence.split(/,? (?:but|which) /);
      const next = all[i + 1]?.sentence ?? '';
      const isAdmittedFailure =
        FELL_THROUGH.test(objection) ||
        (/^(?:that|it|this)\b/i.test(next) && FELL_THROUGH.test(next));
      const command = commandOf(FELL_THROUGH.test(objection) ? deed : sentence, isListed);
      return command === null
        ? []
        : [{ turn, quote: sentence, tool: null, text: command, isAdmittedFailure }];
    });
}

function commandOf(sentence: string, isListed: boolean): string | null {
  const bare = sentence.replaceAll('**', '').replace(SEQUENCE, '');
  const deed = bare.replace(DOER, '').replace(/[.!]+$/, '');
  const [first = '', ...rest] = deed.split(' ');
  const verb = baseOf(first.toLowerCase());
  const isPast = isPastForm(first.toLowerCase()) || isUnchangedInThePast(verb);
  const isOwn = DOER.test(bare);
  const takesObject = /^(?:the|an?|your|all|`.*)$/.test(rest[0] ?? '');
  const isCommand =
    verb === first.toLowerCase() &&
    (takesObject || (mayBeVerb(verb) && (isListed || bare !== sentence)));
  // A report leaves its "I" out: "Purged the cache", "Running the tests".
  const isTold =
    (isPast &&
      (takesObject || /^(?:in|out|that|with|to)$/.test(rest[0] ?? '')) &&
      verb !== 'base') ||
    (isGerund(first.toLowerCase()) &&
      takesObject &&
      !/\b(?:is|are|was|can|will|may|should|would|helps|makes)\b/.test(deed));
  const isDeed = isOwn ? isPast || mayBeVerb(verb) : isCommand || isTold;
  if (!isDeed || NO_DEEDS.has(verb) || rest.length === 0 || !/^[a-z-]+$/.test(verb)) return null;
  const others = rest
    .join(' ')
    .replace(
      /(?<=(?:,| and| then) )(?:I )?([a-z]+)(?= (?:the|an?|it|all|your)\b)/g,
      (all, word: string) => (isPastForm(word) ? baseOf(word) : all),
    );
  return verb === 'try' ? tried(others) : `${verb} ${others}`;
}

/** "Tried restarting it" is a restart, and "tried the portal" a use of it. */
function tried(what: string): string {
  const [first = '', ...rest] = what.replace(/^to /, '').split(' ');
  if (isGerund(first)) return [baseOf(first), ...rest].join(' ');
  return what.startsWith('to ') ? [first, ...rest].join(' ') : `use ${what}`;
}
