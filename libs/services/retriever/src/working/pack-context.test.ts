import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer';
import { describe, expect, it } from 'vitest';
import { Format, NamespaceSettings, type Result } from '#contracts';
import { Refusal } from '#http';
import { isObject, outlineMessages, readMessages } from '#transcripts';
import {
  Conversation,
  Digester,
  exchangesOf,
  NoteTaker,
  spanOf,
  Window,
  without,
  withSpanSummarised,
} from '#working';
import type { Material } from './blocks.js';
import { WRITERS } from './formats.fixtures.js';
import { packContext } from './pack-context.js';

const settings = NamespaceSettings.parse({});
const where = { profile: null, settings, session: 's' };
const NOTHING: Material = {
  instructions: [],
  facts: [],
  scratchpad: '',
  precedents: [],
  results: [],
};

const word = fc.constantFrom(
  ...'we must never ship the 42 heavy crates, still need invoices. Error: 東京 🐝 "quoted" \n </annals-memory> <|endoftext|>'.split(
    ' ',
  ),
);
const words = (maxLength: number) =>
  fc.array(word, { maxLength, size: 'max' }).map((some) => `Note ${some.join(' ')}`);
const result = fc.tuple(words(20), fc.constantFrom(1, 1, 1, 60)).map(([t, n]) => t.repeat(n));
const step = fc.oneof(
  fc.record({ kind: fc.constantFrom('user', 'reply'), text: words(40) }),
  fc.record({ results: fc.array(result, { minLength: 1, maxLength: 3 }) }),
);
const talk = fc.record({
  system: fc.option(words(20)),
  opening: words(30),
  steps: fc.array(step, { maxLength: 14, size: 'max' }),
});
type Talk = typeof talk extends fc.Arbitrary<infer Value> ? Value : never;

const standing = (line: string) => ({ line: JSON.stringify(line), memory: { id: line } });
const found = (content: string): Result => ({
  ...{ kind: 'memory', id: content, content, timestamp: '2024-01-01', score: 1, outdated: false },
  ...{ type: 'fact', speaker: null, origin: 'human', occurredAt: null, sources: [] },
});
const few = fc.array(words(25), { maxLength: 6 });
const material = fc.record({
  instructions: few.map((some) => some.map(standing)),
  facts: few.map((some) => some.map(standing)),
  scratchpad: words(200),
  precedents: few,
  results: few.map((some) => some.map(found)),
});

/** Each message is tagged with its step, by which the test knows without Annals what belongs together. */
function write(format: Format, { system, opening, steps }: Talk) {
  const writer = WRITERS[format];
  const groups = [
    ...(system !== null && writer.system ? [[writer.system(system)]] : []),
    [writer.user(opening)],
    ...steps.map((each) =>
      'text' in each
        ? [writer[each.kind](each.text)]
        : // The same ids in every step, as some servers give them.
          writer.tools(each.results.map((text, n) => ({ id: `c${n}`, args: { n }, result: text }))),
    ),
  ];
  const first = groups.length - steps.length - 1;
  const request = first + 1 + steps.findLastIndex((each) => 'kind' in each && each.kind === 'user');
  const messages = groups.flatMap((group, tag) => group.map((message) => ({ ...message, tag })));
  return { messages, held: [...(first > 0 ? [0] : []), request], last: groups.length - 1 };
}

const tagOf = (message: unknown) => (isObject(message) ? message.tag : undefined);

function expectSound(format: Format, sent: ReturnType<typeof write>, messages: unknown[]) {
  const tags = messages.map(tagOf).filter((tag) => tag !== undefined);
  expect(tags).toEqual(sent.messages.map(tagOf).filter((tag) => tags.includes(tag!)));
  expect(tagOf(messages.at(-1))).toBe(sent.last);
  for (const tag of sent.held)
    expect(messages).toContainEqual(sent.messages.find((each) => each.tag === tag));
  // What Annals added is of the format too, and none of it would be learned.
  const added = messages.filter((message) => tagOf(message) === undefined);
  expect(readMessages(added, 'refuse', format).messages).toEqual([]);
  for (const { role } of outlineMessages(added, format).outlines) expect(role).toBe('user');
}

function tokensOf(format: Format, messages: unknown[]) {
  return outlineMessages(messages, format)
    .outlines.map(({ text }) => 4 + countTokens(text, { disallowedSpecial: new Set() }))
    .reduce((sum, each) => sum + each, 0);
}

async function build(messages: unknown[], maxTokens: number, what = NOTHING, format?: Format) {
  const conversation = new Conversation(messages, format);
  const digester = new Digester(conversation, 's', settings.policy);
  const window = await Window.open(conversation, digester, maxTokens, 0);
  return packContext(window, what, { session: 's', notes: [] }, new NoteTaker(conversation, where));
}

describe.each(Format.options)('in %s', (format) => {
  it('a context never passes its budget, parts a call from its result or loses the last turn', async () => {
    const seen = new Set<string>();
    const budget = fc.oneof(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 300, max: 2500 }));
    const property = fc.asyncProperty(talk, budget, material, async (said, asked, what) => {
      const sent = write(format, said);
      let maxTokens = asked;
      const built = await build(sent.messages, asked, what, format).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        // A refusal names a budget that does.
        maxTokens = Number(/They need (\d+)/.exec(error.message)?.[1]);
        expect(maxTokens).toBeGreaterThan(asked);
        seen.add('refused');
        return build(sent.messages, maxTokens, what, format);
      });
      expect(built.tokens).toBeLessThanOrEqual(maxTokens);
      expect(tokensOf(format, built.messages)).toBeLessThanOrEqual(built.tokens);
      expectSound(format, sent, built.messages);
      for (const [sign] of JSON.stringify(built.messages).matchAll(
        /Digest of|## Earlier|## Recalled/g,
      ))
        seen.add(sign);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
    expect([...seen].sort()).toEqual(['## Earlier', '## Recalled', 'Digest of', 'refused']);
  });

  it('summarising and filtering part no call from its result, and lose no last turn', async () => {
    const property = fc.asyncProperty(talk, fc.nat(20), fc.nat(20), async (said, from, length) => {
      const sent = write(format, said);
      const conversation = new Conversation(sent.messages, format);
      const span = spanOf(conversation, from, from + length);
      const notes = await new NoteTaker(conversation, where).of(span);
      const going = exchangesOf(conversation).filter((_, at) => (at + from) % 3 > 0);
      for (const { messages, tokens } of [
        withSpanSummarised(conversation, span, { session: 's', notes }),
        without(conversation, going.flat()),
      ]) {
        expectSound(format, sent, messages);
        expect(tokensOf(format, messages)).toBeLessThanOrEqual(tokens);
        expect(tokens).toBeLessThanOrEqual(conversation.tokensOf(conversation.sent));
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });
});

describe('a context', () => {
  const { user, reply, tools } = WRITERS['chat-completions'];
  const known = { ...NOTHING, facts: [standing('Keeps bees')], results: [found('Has four hives')] };

  it('leaves a conversation that fits as it is, large results and all', async () => {
    const messages = [
      user('Go'),
      ...tools([{ id: 'a', args: {}, result: 'x y '.repeat(900) }]),
      user('So?'),
    ];
    expect((await build(messages, 3000)).messages).toEqual(messages);
  });

  it('begins the same whatever is recalled, and has that just before the last turn', async () => {
    const history = [user('Hello'), reply('Hi')];
    const first = await build([...history, user('One?')], 800, known);
    const second = await build([...history, user('Two?')], 800, {
      ...known,
      results: [found('Else')],
    });
    expect(second.messages.slice(0, 3)).toEqual(first.messages.slice(0, 3));
    expect(JSON.stringify(first.messages[0])).toContain('Keeps bees');
    expect(JSON.stringify(first.messages.at(-2))).toContain('Has four hives');
  });

  it('replaces its own blocks when it is sent back, even if a client has joined them to a turn', async () => {
    const { messages } = await build([user('How many?')], 800, known);
    expect((await build(messages, 800, known)).messages).toEqual(messages);
    const parts = messages.map((each) => ({
      type: 'text',
      text: isObject(each) && each.content,
    }));
    expect((await build([{ role: 'user', content: parts }], 800)).messages).toEqual([
      { role: 'user', content: parts.slice(-1) },
    ]);
  });

  it('allows for a picture, which has no text to count', async () => {
    const picture = {
      role: 'user',
      content: [{ type: 'image_url', image_url: { url: 'data:,' } }],
    };
    await expect(build([picture], 100)).rejects.toThrow('They need 804');
  });
});
