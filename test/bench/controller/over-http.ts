import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { ControllerSettings, FeedbackGiven } from '#contracts';
import { Bandit, NO_STANDING } from '#domain';
import { call, ProfileApi } from '../../support/api.js';
import { lineOf, type Ranking, serverIn } from './rankings.js';
import { episodeOf, play, usedRanksOf } from './replay.js';

/** Longer than a retriever keeps its table before it looks for more feedback. */
const CATCH_UP_MS = 7000;

/**
 * Teaches a server in mode `on` by real feedback, and asks it `asked`. Counts the replies that are
 * what a replay gives from the feedback in the server's log.
 */
export async function agreementOverHttp(
  folder: string,
  taught: readonly Ranking[],
  asked: readonly Ranking[],
) {
  const server = await serverIn(folder);
  const recall = async ({ profile, asked: question, evidence }: Ranking) => {
    const api = new ProfileApi(server, profile);
    const reply = await api.recall(question.query, { ...question, sessionId: randomUUID() });
    return { api, reply, served: reply.results.map((result) => lineOf(result, evidence)) };
  };
  try {
    const settings = `${server.url}/v1/namespaces/default/settings`;
    await call('PATCH', settings, { controller: { mode: 'on' } });
    for (const ranking of taught) {
      const { api, reply, served } = await recall(ranking);
      await api.ok('POST', 'feedback', {
        recallId: reply.id,
        used: usedRanksOf(served).map((rank) => reply.results[rank - 1]!.id),
        outcome: episodeOf(ranking, served).outcome,
      });
    }

    const bandit = new Bandit(ControllerSettings.parse({}));
    for (const name of new Set(taught.map(({ profile }) => profile)))
      for (const { data } of await new ProfileApi(server, name).events('feedback.given'))
        bandit.learn(FeedbackGiven.shape.data.parse(data));
    await setTimeout(CATCH_UP_MS);

    let same = 0;
    for (const ranking of asked) {
      const real = episodeOf(ranking, (await recall(ranking)).served);
      const standing = { ...NO_STANDING, isLarge: ranking.isLarge };
      const { episode } = play(bandit, ranking, standing, { acts: true, reportsUse: false });
      same += Number(JSON.stringify(real) === JSON.stringify(episode));
    }
    return same;
  } finally {
    await server.stop();
  }
}
