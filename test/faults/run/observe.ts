import { createHash } from 'node:crypto';
import { call, ProfileApi } from '../../support/api.js';
import type { History, Projections } from '../checker/history.js';
import type { Cluster } from './cluster.js';
import type { Message } from './workload.js';

const WORDS_A_RECALL = 10;
/** Any other table with rows of a profile is a projection, so a new one is compared too. */
const NOT_PROJECTIONS = ['vault', 'outbox', 'cursors', 'usage', 'audit', 'erasures', 'alarms'];

/** Reads what the cluster holds of one profile: through the API, and from the servers themselves. */
export class Observer {
  private readonly api;

  private constructor(
    private readonly cluster: Cluster,
    name: string,
    readonly id: string,
  ) {
    this.api = new ProfileApi(cluster, name);
  }

  static async of(cluster: Cluster, name: string) {
    return new Observer(cluster, name, (await new ProfileApi(cluster, name).ok('GET', '')).id);
  }

  async messages() {
    const stored = [];
    for (const { id: sessionId } of await this.api.every('sessions')) {
      const messages = await this.api.messages(sessionId);
      stored.push(...messages.map(({ id, content }) => ({ id, sessionId, content })));
    }
    return stored;
  }

  async contents(): Promise<Pick<History, 'log' | 'stored' | 'memories'>> {
    const memories = (await this.api.memories('status=all')).map(({ id, content, sources }) => ({
      id,
      content,
      messageIds: sources.map(({ messageId }) => messageId),
    }));
    const log = await this.rows(
      'select id, version, type, data from events where stream_id = $1 order by version',
    );
    return { log, stored: await this.messages(), memories };
  }

  async projections(messages: Message[]): Promise<Projections> {
    return { ...(await this.holdings()), answers: await this.answers(messages) };
  }

  async holdings() {
    return {
      index: await this.index(),
      documents: await this.rows(
        'select id, changed as version from documents where profile_id = $1 order by id',
      ),
      tables: await this.tables(),
    };
  }

  private async tables() {
    const { rows } = await this.cluster.database.query(
      `select table_name as name from information_schema.columns
       where table_schema = 'public' and column_name = 'profile_id' and table_name <> all($1)`,
      [NOT_PROJECTIONS],
    );
    // `documents` reports its column `changed` apart, to be checked against the index.
    const digests = rows.map(
      ({ name }) =>
        `(select count(*) || ' rows, ' || md5(coalesce(string_agg(line, '' order by line), ''))
          from "${name}" t, lateral (select (to_jsonb(t) - '${name === 'documents' ? 'changed' : ''}')::text as line) l
          where profile_id = $1) as "${name}"`,
    );
    return (await this.rows(`select ${digests.join(', ')}`))[0];
  }

  private async answers(messages: Message[]) {
    const answers = [];
    for (const { query, ...options } of questionsAbout(messages)) {
      const { results, degraded } = await this.api.recall(query, {
        ...options,
        thinkingLevel: 'low',
        referenceDate: '2025-01-01T00:00:00Z',
      });
      if (degraded) throw new Error(`A recall is degraded on a healed cluster: ${degraded}`);
      answers.push(
        results.map(({ id, score, sources }) => ({
          id,
          score,
          messageIds: sources.map(({ messageId }) => messageId),
        })),
      );
    }
    return answers;
  }

  /** With no refresh of its own: what the product has not made searchable is not there. */
  private async index(): Promise<Projections['index']> {
    const { settings, prefix } = this.cluster;
    const filter = [{ term: { profile: this.id } }, { terms: { kind: ['message', 'memory'] } }];
    const documents = [];
    for (let after: string[] | undefined; ;) {
      const { status, body } = await call(
        'POST',
        `${settings.ELASTICSEARCH_URL}/${prefix}/_search`,
        {
          query: { bool: { filter } },
          sort: ['id'],
          size: 1000,
          search_after: after,
        },
      );
      if (status !== 200 || body._shards.failed > 0) throw new Error(JSON.stringify(body));
      if (body.hits.hits.length === 0) return documents;
      for (const { sort, _source } of body.hits.hits) {
        const { epoch, version, ...source } = _source;
        const digest = createHash('sha256').update(JSON.stringify(source)).digest('base64');
        documents.push({ id: sort[0], version, digest });
        after = sort;
      }
    }
  }

  private async rows(query: string) {
    return (await this.cluster.database.query(query, [this.id])).rows;
  }
}

/** Recall puts the present home in the place of an old one, so each is asked for as of its time. */
function* questionsAbout(messages: Message[]) {
  const words = messages.flatMap(({ word, isMove }) => (isMove ? [] : word));
  while (words.length > 0) {
    yield { query: words.splice(0, WORDS_A_RECALL).join(' '), limit: 3 * WORDS_A_RECALL };
  }
  for (const { word, isMove, timestamp } of messages) {
    if (isMove) yield { query: word, limit: 3, asOf: timestamp };
  }
}
