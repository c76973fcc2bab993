import { describe, expect, it } from 'vitest';
import { assistant, startServer, user } from '../support/harness.js';

const { OPENAI_BASE_URL, OPENAI_API_KEY, ANNALS_LLM_MODEL } = process.env;

describe('the whole product on a real model', () => {
  it('ends every ingestion, and stores only words that its sources bear out', async () => {
    expect(
      ANNALS_LLM_MODEL,
      'Name a model with ANNALS_LLM_MODEL and OPENAI_BASE_URL.',
    ).toBeTruthy();
    const server = await startServer({
      OPENAI_BASE_URL,
      OPENAI_API_KEY,
      ANNALS_LLM_MODEL,
      ANNALS_LLM_TIMEOUT_SECONDS: '600',
      ANNALS_LLM_TEMPERATURE: '0',
      // A weak model may loop until it is cut off.
      ANNALS_LLM_MAX_OUTPUT_TOKENS: '500',
    });
    const profile = server.profile();
    const conversations = [
      [user('ok')],
      [user('I repotted the fern yesterday.')],
      [user('My sister Odile lives in Ghent.'), assistant('You are probably a pianist.')],
      [user('I am allergic to peanuts.')],
    ];
    for (const [index, messages] of conversations.entries()) {
      await profile.ended(
        await profile.ingest(messages, { sessionId: `s${index}`, timestamp: '2021-03-10' }),
      );
    }

    const verdicts = (await profile.events('candidates.verified')).flatMap(
      ({ data }) => data.verdicts,
    );
    console.table(verdicts, ['content', 'outcome', 'check']);
    expect(verdicts).not.toEqual([]);
    for (const { content, sources } of await profile.memories('status=all')) {
      expect(content).not.toMatch(/pianist/i);
      for (const { sessionId, messageId, quote } of sources) {
        const source = (await profile.messages(sessionId)).find(({ id }) => id === messageId);
        expect(source?.content).toContain(quote);
      }
    }
    expect((await profile.current('What am I allergic to?')).join()).toContain('peanuts');
  });
});
