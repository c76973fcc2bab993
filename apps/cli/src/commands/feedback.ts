import { type Command, Option } from 'commander';
import { FeedbackReceipt, Outcome } from '#contracts';
import { type Target, withClient } from '../client/connect.js';
import { print } from '../print/text.js';
import { profileCommand, repeated } from './options.js';

interface Options extends Target {
  readonly used?: string[];
  readonly noneUsed?: boolean;
  readonly outcome?: Outcome;
}

export const feedbackCommand: Command = profileCommand('feedback', 'report how a recall went')
  .argument('<recall>', "the recall's id, which `annals recall --json` prints")
  .option('-u, --used <id>', 'a result that helped; may be repeated', repeated)
  .addOption(new Option('--none-used', 'no result helped').conflicts('used'))
  .addOption(new Option('-o, --outcome <outcome>', 'how the work ended').choices(Outcome.options))
  .action(async (recallId: string, options: Options) => {
    const { used = options.noneUsed ? [] : undefined, outcome } = options;
    await withClient(options, { needsEmbedder: false }, async (client) => {
      const receipt = await client.post('feedback', FeedbackReceipt, { recallId, used, outcome });
      print(receipt, options, ({ recorded }) =>
        recorded ? 'Recorded.' : 'Nothing new to record.',
      );
    });
  });
