import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_DEPTH, type Result } from '#contracts';
import { LARGE_PROFILE } from '#domain';
import { type Case, citedBy, type Question } from '#eval';
import { countTokens } from 'gpt-tokenizer';
import { call, ProfileApi } from '../../support/api.js';
import { Server } from '../../support/server.js';

export interface Line extends Pick<Result, 'score' | 'type' | 'origin'> {
  readonly tokens: number;
  /** The question's evidence that it cites. */
  readonly cites: string[];
}

/** A question, and what the product found for it. */
export interface Ranking {
  readonly profile: string;
  readonly asked: Question['asked'];
  readonly evidence: string[];
  readonly isLarge: boolean;
  readonly lines: Line[];
}

/** Without consolidation, so that a question's ranking stays what it was. */
export async function serverIn(folder: string) {
  const server = await Server.start({ ANNALS_DATA_DIR: join(folder, 'store') });
  const lifecycle = { automatic: false };
  await call('PATCH', `${server.url}/v1/namespaces/default/settings`, { lifecycle });
  return server;
}

export function lineOf(result: Result, evidence: readonly string[]): Line {
  const { score, type, origin, content } = result;
  const tokens = countTokens(content, { disallowedSpecial: new Set() });
  const cites = citedBy([result]).filter((id) => evidence.includes(id));
  return { score, type, origin, tokens, cites };
}

/** Ingests and asks once. `folder` keeps the store and the rankings for the next run. */
export async function rankingsOf(cases: readonly Case[], folder: string): Promise<Ranking[]> {
  const file = join(folder, 'rankings.json');
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
  const server = await serverIn(folder);
  const rankings: Ranking[] = [];
  try {
    for (const each of cases)
      rankings.push(...(await ask(new ProfileApi(server, each.name), each)));
  } finally {
    await server.stop();
  }
  writeFileSync(file, JSON.stringify(rankings));
  return rankings;
}

async function ask(profile: ProfileApi, { name, sessions, questions }: Case) {
  const begun = [];
  const isHeld = (await profile.ok('GET', '')).id !== null;
  for (const { id: sessionId, timestamp, speaker, messages } of isHeld ? [] : sessions)
    begun.push(await profile.ok('POST', 'ingest', { sessionId, timestamp, speaker, messages }));
  for (const ingestion of begun) await profile.ended(ingestion);
  const isLarge = (await profile.ok('GET', '')).counts.memories > LARGE_PROFILE;

  const rankings: Ranking[] = [];
  for (const { asked, evidence: labels } of questions) {
    const evidence = [...new Set(labels.map(({ id }) => id))];
    if (evidence.length === 0) continue;
    const { results, degraded } = await profile.recall(asked.query, { ...asked, limit: MAX_DEPTH });
    if (degraded) throw new Error(`A recall went without ${degraded.join(', ')}.`);
    const lines = results.map((result) => lineOf(result, evidence));
    rankings.push({ profile: name, asked, evidence, isLarge, lines });
  }
  return rankings;
}
