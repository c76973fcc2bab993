import { describe, expect, it } from 'vitest';
import { MeaningCheck } from '#contracts';
import { type Case, verifyWithModel } from './stages.fixtures.js';
import { scriptedChat } from '../support/scripted-chat.js';
import { judgement, rowsOf, type Script } from '../support/scripted-model.js';
import { candidate, turn } from './turns.fixtures.js';

function caseOf(content: string, source = content, changes = {}): Case {
  const said = turn(source);
  return { candidate: candidate(content, said, changes), turns: [said] };
}

const BEES = caseOf('The user keeps bees', 'I keep bees in Turin');
const hens = (count: number) =>
  Array.from({ length: count }, (_, i) =>
    caseOf(`The user owns ${i + 2} hens`, `I own ${i + 2} hens`),
  );

async function verify(cases: Case[], script?: Script) {
  const { model, requests } = await scriptedChat(script);
  const result = await verifyWithModel(model, cases);
  return { ...result, requests, outcomes: result.verdicts.map(({ outcome }) => outcome) };
}

/** Gives these findings on the only case, one call after another, and then passes it. */
const finding =
  (...rounds: object[]): Script =>
  () => ({ json: { verdicts: [judgement(1, rounds.shift())] } });
const correcting = (correctedContent: string) => {
  return { completeness: 'wrong', reason: 'Say where', correctedContent };
};

describe('code goes first', () => {
  it('and what it drops costs no call', async () => {
    const { candidate, turns } = BEES;
    const invented = [{ messageId: turns[0]!.id, quote: 'I row on Sundays' }];
    const cases = [invented, []].map((citations) => ({
      candidate: { ...candidate, citations },
      turns,
    }));
    expect(await verify(cases)).toMatchObject({ outcomes: ['drop', 'drop'], requests: [] });
  });

  it('and verdicts keep the order of their cases', async () => {
    const wrong = caseOf('The user lives in Basel', 'I live in Turin', { citations: [] });
    expect((await verify([BEES, wrong, BEES])).outcomes).toEqual(['pass', 'drop', 'pass']);
  });
});

describe("the model's findings", () => {
  it.each(MeaningCheck.options)('drop a candidate that fails on %s', async (check) => {
    const { verdicts } = await verify([BEES], finding({ [check]: 'wrong', reason: 'Not so' }));
    expect(verdicts).toEqual([{ outcome: 'drop', check, reason: 'Not so' }]);
  });

  it('count a failure though the same case was also passed', async () => {
    const json = { verdicts: [judgement(1), judgement(1, { time: 'wrong' })] };
    expect((await verify([BEES], () => ({ json }))).outcomes).toEqual(['drop']);
  });
});

describe('a correction', () => {
  const content = 'The user keeps bees in Turin';

  it('stands once code and the model have passed it', async () => {
    const { verdicts, requests } = await verify([BEES], finding(correcting(content)));
    const corrected = { ...BEES.candidate, content };
    expect(verdicts).toEqual([
      { outcome: 'correct', check: 'completeness', reason: 'Say where', corrected },
    ]);
    expect(rowsOf(requests[1]!, 'cases')).toMatchObject([{ statement: { content } }]);
  });

  it('cannot bring in what the source does not say', async () => {
    const script = finding(correcting('The user sells 40 goats to Halden Mills'));
    expect(await verify([BEES], script)).toMatchObject({ outcomes: ['drop'], usage: { calls: 1 } });
  });

  it('is not corrected again', async () => {
    const script = finding(correcting(content), correcting(BEES.candidate.content));
    expect(await verify([BEES], script)).toMatchObject({ outcomes: ['drop'], usage: { calls: 2 } });
  });

  it('that changes nothing is a drop', async () => {
    const script = finding(correcting(BEES.candidate.content));
    expect(await verify([BEES], script)).toMatchObject({ outcomes: ['drop'], usage: { calls: 1 } });
  });
});

describe('a case with no verdict', () => {
  it('is asked again alone', async () => {
    const { outcomes, requests } = await verify(hens(3), finding());
    expect(outcomes).toEqual(['pass', 'pass', 'pass']);
    expect(requests.map((request) => rowsOf(request, 'cases').length)).toEqual([3, 1, 1]);
  });

  it.each([[[]], [[judgement(9)]], [[judgement(1, { relation: undefined })]]])(
    'is never passed by default: %j',
    async (verdicts) => {
      expect((await verify(hens(2), () => ({ json: { verdicts } }))).verdicts).toEqual(
        Array(2).fill({ outcome: 'drop', check: 'inference', reason: 'The model gave no verdict' }),
      );
    },
  );

  it.each([{ refusal: 'No' }, { text: 'Hm.' }, { text: '', finishReason: 'length' }])(
    'takes no other down with it: %j',
    async (reply) => {
      const { outcomes } = await verify(hens(5), ({ text }) =>
        text.includes('owns 4') ? reply : undefined,
      );
      expect(outcomes).toEqual(['pass', 'pass', 'drop', 'pass', 'pass']);
    },
  );

  it.each([{ refusal: 'No' }, { text: 'Hm.' }, { text: '', finishReason: 'length' }])(
    'is not dropped while the model answers every case with %j',
    async (reply) => {
      await expect(verify(hens(2), () => reply)).rejects.toMatchObject({ permanent: false });
    },
  );

  it('is judged after all when the model recovers', async () => {
    let hasRecovered = false;
    const { outcomes } = await verify([BEES], ({ text }) => {
      hasRecovered ||= !text.includes('bees');
      return hasRecovered ? undefined : { text: 'Hm.' };
    });
    expect(outcomes).toEqual(['pass']);
  });

  it.each([401, 503])('is not judged at all when the server answers %i', async (status) => {
    await expect(verify([BEES], () => ({ status }))).rejects.toThrow(String(status));
  });
});

it('keeps requests small, however long the messages and however many the cases', async () => {
  const filler = 'The sky was grey. '.repeat(20_000);
  const said = turn(`${filler}I keep bees. They are calm. ${filler}`);
  const citations = [{ messageId: said.id, quote: 'I keep bees' }];
  const long = { candidate: candidate('The user keeps bees', said, { citations }), turns: [said] };
  const { outcomes, requests } = await verify(Array(20).fill(long));
  expect(outcomes).toEqual(Array(20).fill('pass'));
  for (const { text } of requests) {
    expect(text.length).toBeLessThan(13_000);
    expect(text).toContain('They are calm');
  }
});
