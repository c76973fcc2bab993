// A bot that listens to a channel in silence, and answers when it is asked, weeks later.
//   npm run example:chat-bot
import type { ProfileClient } from 'annals/client';
import { withAnnals } from '../with-annals.js';
import { CHANNEL, type Post } from './channel.js';

const MENTION: string = '@bot ';

/** With its id, a post that the chat service delivers twice is stored once. */
async function listen(channel: ProfileClient, { id, author, at, text }: Post): Promise<void> {
  const message = { id, role: 'user', name: author, timestamp: at, content: text };
  // A live bot need not wait. Here, weeks pass in a moment.
  await channel.ingest([message], { sessionId: '#general', wait: true });
}

/** With no language model, Annals answers with the words that bear most on the question. */
async function answer(channel: ProfileClient, { at, text }: Post): Promise<string> {
  const question = text.slice(MENTION.length);
  const recall = await channel.recall(question, { answer: true, referenceDate: at });
  const cited = recall.results.find(({ id }) => recall.citations?.includes(id));
  if (!cited) return 'Nobody has said.';
  const source = [cited.speaker, cited.timestamp.slice(0, 10), cited.sources[0]?.messageId];
  return `${recall.answer ?? cited.content} (${source.join(', ')})`;
}

await withAnnals(async (profile) => {
  const channel = profile('channel');
  for (const post of CHANNEL) {
    console.log(`${post.at.slice(0, 10)} ${post.author}: ${post.text}`);
    if (post.text.startsWith(MENTION)) console.log(`  bot: ${await answer(channel, post)}`);
    else await listen(channel, post);
  }
});
