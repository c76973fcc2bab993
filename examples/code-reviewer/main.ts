// A reviewer that stops raising what the team has dismissed, even in other words.
//   npm run example:code-reviewer
import type { Memory, ProfileClient } from 'annals/client';
import { withAnnals } from '../with-annals.js';
import { type Finding, findingsIn } from './findings.js';

const DISMISSAL = { kind: 'dismissal' };
/** Under this score, a dismissal is about something else. */
const ALIKE: number = 0.4;

class Reviewer {
  constructor(private readonly repository: ProfileClient) {}

  async review(title: string, files: Record<string, string>): Promise<Finding[]> {
    console.log(`\n${title}`);
    const raised: Finding[] = [];
    for (const finding of findingsIn(files)) {
      const { id, results } = await this.repository.recall(finding.comment, {
        filter: { metadata: DISMISSAL },
        minScore: ALIKE,
        limit: 1,
      });
      const [dismissal] = results;
      console.log(`  ${dismissal ? 'held back' : 'raised'}: ${finding.place}: ${finding.comment}`);
      if (!dismissal) {
        raised.push(finding);
        continue;
      }
      console.log(`    because: ${dismissal.content}`);
      // A memory that is used stays strong.
      await this.repository.feedback(id, { used: [dismissal.id] });
    }
    return raised;
  }

  async dismiss({ comment }: Finding, by: string, reason: string): Promise<Memory> {
    console.log(`  ${by} dismisses "${comment}"`);
    const content = `${by} dismissed "${comment}" ${reason}`;
    return this.repository.remember(content, { type: 'instruction', metadata: DISMISSAL });
  }
}

await withAnnals(async (profile) => {
  const repository = profile('repository');
  const reviewer = new Reviewer(repository);

  const [logging] = await reviewer.review('Pull request 1', {
    'export.ts': 'console.log(rows.length);',
    'orders.ts': 'db.query(`SELECT * FROM orders WHERE id = ${id}`);',
  });
  if (!logging) throw new Error('There is nothing to dismiss.');
  const dismissal = await reviewer.dismiss(logging, 'Noor', 'This tool prints on purpose.');

  await reviewer.review('Pull request 2', {
    'import.ts': 'console.error(problem);',
    'users.ts': 'try { db.query(`DELETE FROM users WHERE id = ${id}`); } catch {}',
  });

  console.log('\nNoor takes the dismissal back.');
  await repository.memories.forget(dismissal.id);
  await reviewer.review('Pull request 3', { 'report.ts': 'console.log(total);' });
});
