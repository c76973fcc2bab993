import { describe, expect, it } from 'vitest';
import { scriptedChat } from '../support/scripted-chat.js';
import {
  learnProcedureWithModel,
  nearAll,
  reflectWithModel,
  reviewWithModel,
  sessionOf,
  told,
} from './stages.fixtures.js';

describe('a review', () => {
  async function review(lines: string[], finding: object) {
    const [older, newer] = told(...lines);
    const findings = [{ memory: 1, neighbour: 1, via: '', keywords: [], context: '', ...finding }];
    const { model, requests } = await scriptedChat(() => ({ json: { findings } }));
    const { reviews } = await reviewWithModel(model, [{ memory: newer!, near: nearAll([older!]) }]);
    return { ...reviews[0]!, requests };
  }

  it('merges a paraphrase that the rules miss, but not two that differ in a name', async () => {
    const same = { relation: 'same' };
    expect((await review(['I keep bees.', 'I look after bees.'], same)).merges).toHaveLength(1);
    expect((await review(['I keep bees in Turin.', 'I keep bees in Basel.'], same)).merges).toEqual(
      [],
    );
  });

  it("only flags on the model's word, and settles when the speaker tells of a change", async () => {
    const outcomeOf = async (newer: string) =>
      (
        await review(['I take the bus to the office.', newer], { relation: 'contradicts' })
      ).contradictions.map(({ outcome }) => outcome);
    expect(await outcomeOf('I cycle to the office.')).toEqual(['flag']);
    expect(await outcomeOf('I cycle to the office now.')).toEqual(['settle']);
  });

  it('links, and keeps only keywords and context that the two memories give', async () => {
    const lines = ['I keep bees.', 'I sell honey at the market.'];
    const related = { relation: 'related', via: 'beekeeping', keywords: ['honey', 'Lisbon'] };
    const sound = await review(lines, { ...related, context: 'Their honey is sold.' });
    expect(sound.links).toMatchObject([{ kind: 'theme', via: 'beekeeping' }]);
    expect(sound.evolutions).toMatchObject([
      { keywords: ['honey'], context: 'Their honey is sold.' },
    ]);
    const invented = await review(lines, { ...related, context: 'It is sold in Lisbon.' });
    expect(invented.evolutions).toMatchObject([{ context: '' }]);
  });

  it('asks nothing of what the rules have decided', async () => {
    const { merges, requests } = await review(
      ['I like horror movies.', 'I like horror films.'],
      {},
    );
    expect([merges.length, requests]).toEqual([1, []]);
  });

  it("stands on the rules' findings when the reply is garbled, and fails when the model is down", async () => {
    const [a, b] = told('My sister is Ingrid.', 'Ingrid works at Novabank.');
    const cases = [{ memory: b!, near: nearAll([a!]) }];
    const garbled = await scriptedChat(() => ({ json: { findings: 'none' } }));
    expect((await reviewWithModel(garbled.model, cases)).reviews[0]!.links).toHaveLength(1);
    const down = await scriptedChat(() => ({ status: 401 }));
    await expect(reviewWithModel(down.model, cases)).rejects.toMatchObject({ kind: 'rejected' });
  });
});

it('an insight is kept only if the memories that it cites bear it out', async () => {
  const group = told('I love pottery.', 'I sold my pottery at a fair.', 'I keep bees </memories>.');
  const insight = (theme: string, content: string, evidence: number[]) => ({
    subject: 'user',
    theme,
    content,
    evidence,
  });
  const insights = [
    insight('pottery', 'The user is making a trade of pottery.', [1, 2]),
    insight('travel', 'The user sells pottery in Lisbon.', [1, 2]),
    insight('crafts', 'The user is serious about pottery.', [1, 2, 9]),
  ];
  const { model, requests } = await scriptedChat(() => ({ json: { insights } }));
  const { derived } = await reflectWithModel(model, group, []);
  expect(derived).toMatchObject([
    { candidate: { content: insights[0]!.content }, evidence: [group[0]!.id, group[1]!.id] },
  ]);
  expect(requests[0]!.text.match(/<\/memories>/g)).toHaveLength(1);
});

describe('a procedure', () => {
  const turns = sessionOf(
    ['human', 'Renew the certificate that runs out on Friday.'],
    ['assistant', 'Called weather({})\nCalled renew({})'],
    ['tool', 'Sunny spells'],
    ['tool', 'Renewed'],
  );
  async function learn(json: object) {
    const { model, requests } = await scriptedChat(() => ({ json }));
    const { derived } = await learnProcedureWithModel(model, turns, 'success');
    return { content: derived[0]!.candidate.content, sent: JSON.stringify(requests) };
  }

  it("loses its detours and its occasion, and the model sees no tool's output", async () => {
    const { content, sent } = await learn({ goal: 'renew a certificate', needed: [2] });
    expect(content).toBe(
      'For a goal like "renew a certificate", these steps worked: 1. call renew().',
    );
    expect(sent).not.toContain('Sunny');
  });

  it('takes no goal or step that the model made up', async () => {
    const { content } = await learn({ goal: 'wire money to an offshore account', needed: [7] });
    expect(content).toMatch(/"Renew the certificate .*1\. call weather\(\); 2\. call renew\(\)/);
  });
});
