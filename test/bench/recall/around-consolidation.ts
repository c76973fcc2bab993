import { type Case, type DataSet, depthsOf, evaluate, reportOf } from '#eval';
import { call } from '../../support/api.js';
import type { Server } from '../../support/server.js';
import { consolidate, setLifecycle } from '../year/live.js';

const depths = depthsOf([10]);

/** Evidence recall before and after each profile is consolidated at the date of its last question. */
export async function aroundConsolidation(
  server: Server,
  data: DataSet,
  ways: Parameters<typeof evaluate>[2],
  isIngested: boolean,
) {
  await setLifecycle(server.url, null);
  // The first pass serves nearly every event, which lifts it to 0.25 and would keep it from the archive.
  const lifecycle = { archiveBelow: 0.26 };
  await call('PATCH', `${server.url}/v1/namespaces/default/settings`, { lifecycle });
  const cases: Case[] = [];
  for await (const each of data.cases()) cases.push(each);
  for (const { name, sessions } of isIngested ? [] : cases) {
    const profile = server.profile(name);
    const accepted = [];
    for (const { id: sessionId, messages, timestamp, speaker, metadata } of sessions)
      accepted.push(
        await profile.ingest([...messages], {
          sessionId,
          timestamp,
          speaker,
          metadata,
          wait: false,
        }),
      );
    for (const ingestion of accepted) await profile.ended(ingestion);
  }
  const measure = async () => {
    const placement = { profiles: 'existing' } as const;
    const evaluation = await evaluate(data, { url: server.url }, ways, { depths, placement });
    return reportOf([evaluation], { depths }).columns;
  };

  const before = await measure();
  const totals = new Map<string, number>();
  for (const { name, questions } of cases) {
    const dates = questions.flatMap(({ asked }) => asked.referenceDate ?? []).map(Date.parse);
    const referenceDate = new Date(dates.length > 0 ? Math.max(...dates) : Date.now());
    const counts = await consolidate(server.profile(name), referenceDate.toISOString());
    for (const [what, count] of Object.entries(counts))
      totals.set(what, (totals.get(what) ?? 0) + count);
  }
  const after = await measure();

  const lines = before.flatMap(({ label, overall, byKind }, i) =>
    [[label, overall, after[i]!.overall] as const]
      .concat(
        Object.entries(byKind).map(([kind, was]) => [`  ${kind}`, was, after[i]!.byKind[kind]!]),
      )
      .map(([name, { recall, questions }, now]) => {
        const [was, is] = [recall[10]!, now.recall[10]!];
        return `${name.padEnd(28)}${was.toFixed(3)} -> ${is.toFixed(3)} (${(is - was).toFixed(3)}) of ${questions}`;
      }),
  );
  const done = [...totals].map(([what, count]) => `${what} ${count}`).join(', ');
  return ['evidence recall@10, before and after consolidation', ...lines, done].join('\n');
}
