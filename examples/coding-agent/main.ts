// Each developer's agent has a profile of its own, and reads the team's too. What one of them learns
// about the project, all of them know.
//   npm run example:coding-agent
import type { ProfileClient } from 'annals/client';
import { withAnnals } from '../with-annals.js';

class CodingAgent {
  constructor(
    private readonly developer: string,
    private readonly own: ProfileClient,
    private readonly team: ProfileClient,
  ) {}

  /** A session in the team's repository is the team's to learn from. */
  async work(sessionId: string, timestamp: string, said: string, done: string): Promise<void> {
    console.log(`\n${this.developer}: ${said}\nagent: ${done}`);
    const messages = [
      { role: 'user', name: this.developer, content: said },
      { role: 'assistant', content: done },
    ];
    const { memories } = await this.team.ingest(messages, { sessionId, timestamp, wait: true });
    console.log(`  (${memories.created} learned, ${memories.superseded} superseded)`);
  }

  async keepPrivately(preference: string): Promise<void> {
    console.log(`\n${this.developer}, in private: ${preference}`);
    await this.own.remember(preference);
  }

  /** With a language model, ask for `block: true` and put that in the prompt. */
  async lookUp(question: string): Promise<void> {
    const { results } = await this.own.recall(question, {
      include: [this.team.name],
      minScore: 0.4,
      limit: 3,
    });
    const best = results.find(({ outdated }) => !outdated);
    const source = best?.profile === this.team.name ? 'team' : 'own';
    console.log(`\n${this.developer}'s agent asks: ${question}`);
    console.log(best ? `  [${source}] ${best.content}` : '  Nothing is known.');
  }
}

await withAnnals(async (profile) => {
  const team = profile('team');
  const priya = new CodingAgent('Priya', profile('priya'), team);
  const marco = new CodingAgent('Marco', profile('marco'), team);

  await priya.work(
    'flaky-checkout',
    '2025-03-03',
    'The request timeout is 30 seconds. Never edit the generated files in src/api.',
    'I fixed the flaky checkout test by freezing the clock.',
  );
  await priya.keepPrivately('I prefer short commit messages.');

  await marco.lookUp('How was the flaky checkout test fixed?');
  await marco.lookUp('May I edit the files in src/api?');
  await marco.lookUp('What is the request timeout?');

  await marco.work(
    'slow-payments',
    '2025-03-10',
    'We raised the request timeout to 60 seconds.',
    'Understood.',
  );
  await priya.lookUp('What is the request timeout?');
  await priya.lookUp('Which commit messages are preferred?');
  await marco.lookUp('Which commit messages are preferred?');
});
