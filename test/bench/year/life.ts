import { DAY_MS } from '#domain';
import { Random } from '../scale/random.js';
import { ANSWERS, CHATTER, DIARY, REPLIES, ROUTINES, TASKS } from './days.js';
import {
  CORRECTIONS,
  OF_A_FRIEND,
  OF_A_PROJECT,
  OPENERS,
  OWN,
  TAILS,
  type Topic,
} from './topics.js';
import { FILLINGS, FRIENDS, PROJECTS } from './values.js';

export const DAYS = 364;
export const START = Date.parse('2025-01-06T00:00:00Z');
export const WORDINGS = ['first', 'second'] as const;
export type Wording = (typeof WORDINGS)[number];

/** Friends and projects are all there at this size, and fewer below it. */
const FULL_SIZE = 20_000;
const MISTAKES = 0.06;

export interface Message {
  readonly id: string;
  readonly role: 'user' | 'assistant';
  readonly content: string;
  readonly timestamp: string;
}

export interface Fact {
  readonly topic: string;
  readonly question: string;
  /** In order. Each holds until one gives another value. */
  readonly sayings: { day: number; value: string; messageId: string }[];
}

export interface Life {
  /** The messages of each day. */
  readonly days: readonly (readonly Message[])[];
  readonly facts: readonly Fact[];
}

/** What the user says in a row. */
type Remark = { text: string; of?: { fact: Fact; value: string } }[];

/** A year of one person's talk with an assistant: the same for the same arguments. */
export function lifeOf(messages: number, seed: number, wording: Wording): Life {
  const random = new Random('year', seed);
  const worded = (all: readonly string[]) =>
    random.pick(all.filter((_, i) => i % 2 === WORDINGS.indexOf(wording)));
  const filled = (all: readonly string[]) =>
    worded(all).replace(/\{(\w+)\}/g, (_, slot: string) => random.pick(FILLINGS[slot]!));
  const remarks = Array.from({ length: DAYS }, (): Remark[] => []);

  const share = Math.min(1, messages / FULL_SIZE);
  const some = (names: readonly string[]) => names.slice(0, Math.ceil(share * names.length));
  const facts = [
    ...OWN.map((topic) => ({ topic, x: '', repeats: 2 + 8 * share })),
    ...some(FRIENDS).flatMap((x) => OF_A_FRIEND.map((topic) => ({ topic, x, repeats: 1 }))),
    ...some(PROJECTS).flatMap((x) => OF_A_PROJECT.map((topic) => ({ topic, x, repeats: 1.5 }))),
  ].map((plan) => tell(plan, remarks, random, worded));

  for (const [day, today] of remarks.entries()) {
    const date = new Date(START + day * DAY_MS);
    for (const { on, tellings } of ROUTINES)
      if (on === (on > 6 ? date.getUTCDate() : date.getUTCDay()) && random.chance(0.85))
        today.push([{ text: filled(tellings) }]);
  }
  for (let left = messages / 2 - remarks.flat(2).length; left > 0; left--) {
    const draw = random.next();
    const text = filled(draw < 0.28 ? DIARY : draw < 0.33 ? TASKS : CHATTER);
    const today = remarks[random.below(DAYS)]!;
    today.splice(random.below(today.length + 1), 0, [{ text }]);
  }

  const days = remarks.map((today, day) =>
    today.flat().flatMap(({ text, of }, i): Message[] => {
      const at = START + day * DAY_MS + (18 * 60 + 2 * i) * 60_000;
      const id = `${day}.${i}`;
      of?.fact.sayings.push({ day, value: of.value, messageId: id });
      const reply = worded(text.endsWith('?') ? ANSWERS : REPLIES);
      return [
        { id, role: 'user', content: text, timestamp: new Date(at).toISOString() },
        {
          id: `${id}r`,
          role: 'assistant',
          content: reply,
          timestamp: new Date(at + 20_000).toISOString(),
        },
      ];
    }),
  );
  return { days, facts };
}

/** Spreads one fact's first telling, its repeats, its changes and its corrections over the year. */
function tell(
  { topic, x, repeats }: { topic: Topic; x: string; repeats: number },
  remarks: Remark[][],
  random: Random,
  worded: (all: readonly string[]) => string,
): Fact {
  const fact: Fact = { topic: topic.name, question: topic.question.replace('{x}', x), sayings: [] };
  const unused = [...topic.values];
  const draw = () => unused.splice(random.below(unused.length), 1)[0]!;
  const first = random.below(x === '' ? 40 : 250);
  const laterDays = (expected: number) =>
    Array.from(
      { length: Math.floor(expected * 2 * random.next() + random.next()) },
      () => first + 1 + random.below(DAYS - first - 1),
    );
  const changes = new Set(laterDays(topic.changes));
  const sentence = (all: readonly string[], v: string, old = '') =>
    worded(all)
      .replaceAll('{x}', x)
      .replace('{v}', () => v)
      .replace('{old}', () => old);
  const inPassing = (text: string) => {
    const opened = random.chance(0.25)
      ? `${worded(OPENERS)} ${uncapitalised(text)}`
      : capitalised(text);
    return random.chance(0.2) ? `${opened} ${worded(TAILS)}` : opened;
  };

  let value = draw();
  for (const day of [...new Set([first, ...changes, ...laterDays(repeats)])].sort(
    (a, b) => a - b,
  )) {
    const old = value;
    const isNews = changes.has(day) && unused.length > 0;
    if (isNews) value = draw();
    const text = inPassing(sentence(isNews ? topic.news : topic.states, value, old));
    const remark: Remark = [{ text, of: { fact, value } }];
    if (day === first && unused.length > 0 && random.chance(MISTAKES)) {
      value = draw();
      const right = sentence(topic.states, value);
      const frame = worded(CORRECTIONS).replace('{old}', () => old);
      const mended = frame.endsWith('. {s}') ? capitalised(right) : uncapitalised(right);
      remark.push({ text: frame.replace('{s}', () => mended), of: { fact, value } });
    }
    remarks[day]!.push(remark);
  }
  return fact;
}

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
const uncapitalised = (text: string) =>
  text.replace(/^(?:My|We|Our|The|Home|Today|As|From|Rent|Standup|They|Remember)\b/, (word) =>
    word.toLowerCase(),
  );
