import { Random } from './random.js';
import * as sentences from './sentences.js';

const { fill } = sentences;

export const SESSION_MESSAGES = 20;
const FIRST_SESSION_AT = Date.UTC(2020, 0, 1);
/** So that 100,000 messages span four and a half years. */
const SESSION_EVERY_MS = 8 * 3_600_000;

export interface Question {
  query: string;
  /** The id of the message that was planted for it. */
  evidence: string | null;
}

export interface Session {
  id: string;
  messages: { id: string; role: string; content: string; timestamp: string }[];
  planted: Question[];
}

export const timeOfSession = (index: number) => FIRST_SESSION_AT + index * SESSION_EVERY_MS;

/** One session of a person's chat with an assistant. It depends on nothing but its arguments. */
export function sessionOf(life: string, index: number, length = SESSION_MESSAGES): Session {
  const random = new Random(life, index);
  const topic = fill('{thing}', random);
  const some = (patterns: readonly string[], count: number) =>
    Array.from({ length: count }, () => fill(random.pick(patterns), random, { topic }));
  const planted: Question[] = [];
  const plant = (id: string) => {
    const [fact, question] = random.pick(sentences.PLANTED);
    const slots = {};
    planted.push({ query: fill(question, random, slots), evidence: id });
    return [fill(fact, random, slots)];
  };
  const told = (id: string, position: number) => {
    if (position % 10 === 2) return plant(id);
    if (random.chance(0.12)) return some(sentences.STANDING_FACTS, 1);
    return some(sentences.FACTS, random.pick([0, 0, 1, 1, 1]));
  };
  const messages = Array.from({ length }, (_, position) => {
    const id = `${index}:${position}`;
    const isUser = position % 2 === 0;
    const said = isUser
      ? [...told(id, position), ...some(sentences.ASKING, 1 + random.below(2))]
      : some(sentences.ADVICE, 1 + random.below(4));
    const timestamp = new Date(timeOfSession(index) + position * 45_000).toISOString();
    return { id, role: isUser ? 'user' : 'assistant', content: said.join(' '), timestamp };
  });
  return { id: `session-${index}`, messages, planted };
}

export function* sessionsOf(life: string, from: number, to = Infinity) {
  for (let index = from; index < to; index++) yield sessionOf(life, index);
}

/** No two are alike, and `opening` keeps one round's from a cache of another's. Half are planted. */
export function questionsFor(life: string, sessions: number, count: number, opening = '') {
  const random = new Random(life, 'questions', opening);
  const questions = new Map<string, Question>();
  for (let tries = 0; questions.size < count; tries++) {
    const { query, evidence } =
      questions.size % 2 === 0 && tries < 10 * count
        ? random.pick(sessionOf(life, random.below(sessions)).planted)
        : { query: fill(random.pick(sentences.OPEN_QUESTIONS), random), evidence: null };
    questions.set(query, { query: opening + query, evidence });
  }
  return [...questions.values()];
}
