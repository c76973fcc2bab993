import type { Said } from '../checker/history.js';
import type { Random } from './random.js';
import type { Size } from './size.js';

export type Route = 'http' | 'kafka';

export interface Message extends Said {
  /** A word that no other message has. */
  word: string;
  timestamp: string;
  isMove: boolean;
  /** What the scripted model makes of it. */
  memory: string;
}

/** One request or one record. Each profile has a session for each route, named for it. */
export interface Sending {
  profile: string;
  route: Route;
  messages: Message[];
  /** How far through the run it is due, from 0 to 1. */
  due: number;
}

const SENT_TWICE = 0.1;
const LETTERS = 'bcdfghjkmnpqrtvwxz';

/** Consonants only, so that no stemmer makes two of them one. */
function wordFor(serial: number) {
  const digits = [...serial.toString(LETTERS.length).padStart(5, '0')];
  return `Qo${digits.map((digit) => LETTERS[parseInt(digit, LETTERS.length)]).join('')}k`;
}

export const memoryOf = (content: string) => content.replace(/^I (\w+)/, 'The user $1s');

/** One in twenty moves house, so that memories are superseded as well as made. */
function messageFor(serial: number, sessionId: Route, random: Random): Message {
  const word = wordFor(serial);
  const isMove = random.fraction() < 0.05;
  const content = isMove ? `I live in ${word}.` : `I collect ${word} stamps.`;
  return {
    id: `m${serial}`,
    sessionId,
    word,
    isMove,
    content,
    memory: memoryOf(content),
    timestamp: new Date(Date.UTC(2024, 0, 1) + serial * 60_000).toISOString(),
  };
}

export function planWorkload(size: Size, random: Random): Sending[] {
  const sendings: Sending[] = [];
  for (let serial = 0, turn = 0; serial < size.messages; turn++) {
    // A request holds 2.5 messages on average, so this sends about half by each route.
    const route = random.fraction() < 0.29 ? 'http' : 'kafka';
    const length = Math.min(route === 'http' ? random.between(1, 4) : 1, size.messages - serial);
    const sending: Sending = {
      profile: `p${turn % size.profiles}`,
      route,
      due: serial / size.messages,
      messages: Array.from({ length }, () => messageFor(serial++, route, random)),
    };
    sendings.push(sending);
    if (random.fraction() < SENT_TWICE) {
      const delay = random.fraction() < 0.5 ? 0 : random.fraction() * (1 - sending.due);
      sendings.push({ ...sending, due: sending.due + delay });
    }
  }
  return sendings.sort((a, b) => a.due - b.due);
}
