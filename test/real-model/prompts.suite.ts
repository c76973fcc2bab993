import { describe, expect, it } from 'vitest';
import { type Candidate, Classification } from '#contracts';
import { parseMoment } from '#domain';
import { ChatModel } from '#models';
import {
  analyseWithModel,
  answerWithModel,
  classifyWithModel,
  extractChunk,
  planChunks,
  verifyWithModel,
} from '../models/stages.fixtures.js';
import { candidate, turn, whole } from '../models/turns.fixtures.js';
import { CONVERSATIONS } from './conversations.fixtures.js';

const { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: apiKey, ANNALS_LLM_MODEL: name } = process.env;
if (!baseUrl || !name) throw new Error('Set OPENAI_BASE_URL and ANNALS_LLM_MODEL to a real model.');

const model = new ChatModel({
  model: name,
  baseUrl,
  apiKey,
  timeoutMs: 600_000,
  maxOutputTokens: 4_096,
  concurrency: 1,
  temperature: 0,
  structuredOutput: 'auto',
  tokenParameter: 'auto',
});
const CHUNKS = { chunkCharacters: 10_000, overlapMessages: 2, detailFromMessages: 9 };

/** No assertion can tell whether a paraphrase is true, so what the model said is printed too. */
const show = (value: unknown) => process.stdout.write(`${JSON.stringify(value)}\n`);

describe(`the prompts, on ${name}`, () => {
  it.each(CONVERSATIONS)('keep nothing unsupported of $name', async ({ turns, unsupported }) => {
    const [chunk] = planChunks(turns.map(whole), [], CHUNKS);
    const { candidates, failure } = await extractChunk(model, chunk!, { guidance: null });
    expect(failure).toBeNull();
    const cases = candidates.map((candidate) => ({ candidate, turns }));
    const { verdicts } = await verifyWithModel(model, cases);

    const kept: Candidate[] = [];
    for (const [index, verdict] of verdicts.entries()) {
      show({ candidate: candidates[index], verdict });
      if (verdict.outcome === 'pass') kept.push(candidates[index]!);
      if (verdict.outcome === 'correct') kept.push(verdict.corrected);
    }
    for (const { content, subject, citations } of kept) {
      expect(citations).not.toEqual([]);
      expect(turns.some(({ text }) => text.endsWith(subject))).toBe(false);
      if (subject !== 'assistant') expect(content).not.toMatch(unsupported);
    }
  });

  it('get a verdict from the model on a statement that code passes', async () => {
    const said = turn('I keep bees.');
    const cases = [{ candidate: candidate('The user keeps bees.', said), turns: [said] }];
    const { verdicts, usage } = await verifyWithModel(model, cases);
    show(verdicts);
    expect(usage.outputTokens).toBeGreaterThan(0);
    expect(JSON.stringify(verdicts)).not.toMatch(/no verdict|model's reply/);
  });

  it('file a statement without retiring one that can hold beside it', async () => {
    const said = turn('I speak Dutch.');
    const polish = { content: 'The user speaks Polish.', value: 'polish', exclusive: false };
    const { classifications, anomalies } = await classifyWithModel(
      model,
      [{ candidate: candidate('The user speaks Dutch.', said), turn: said }],
      [{ ...polish, subject: 'user', topicKey: 'language' }],
    );
    show({ classifications, anomalies });
    const filed = Classification.parse(classifications[0]);
    expect(anomalies.join()).not.toContain('by rules');
    expect(filed).toMatchObject({ subject: 'user', stance: 'affirms', replaces: null });
    expect(filed.topicKey === 'language' && filed.exclusive).toBe(false);
  });

  it('analyse a query', async () => {
    const { hints } = await analyseWithModel(model, 'Where does Ines work?', ['employer', 'pet']);
    show(hints);
    expect(hints.hypothesis).not.toBe('');
  });

  it('answer from the evidence, or not at all', async () => {
    const answer = await answerWithModel(model, {
      query: 'Where does Ines work?',
      reference: parseMoment('2021-03-10T10:00:00Z'),
      evidence: [{ content: 'Ines works at Halden Mills.', when: '2019', outdated: false }],
      dateFacts: [],
    });
    show(answer);
    expect(answer.text).toMatch(/Halden|I do not know/);
  });
});
