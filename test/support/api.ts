import type { Ingestion, Memory, Message, Recall } from '#contracts';

export interface Reply<Body> {
  status: number;
  headers: Headers;
  body: Body;
}

/* eslint-disable @typescript-eslint/no-explicit-any -- tests look into replies freely */
export async function call<Body = any>(
  method: string,
  url: string,
  body?: unknown,
  headers: Record<string, string> = {},
): Promise<Reply<Body>> {
  const response = await fetch(url, {
    method,
    headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...headers },
    body: body === undefined ? null : typeof body === 'string' ? body : JSON.stringify(body),
  });
  const text = await response.text();
  const isJson = /[/+]json/.test(response.headers.get('content-type') ?? '');
  return {
    status: response.status,
    headers: response.headers,
    body: isJson ? JSON.parse(text) : text,
  };
}

export const user = (content: string, more = {}) => ({ role: 'user', content, ...more });
export const assistant = (content: string, more = {}) => ({ role: 'assistant', content, ...more });

/** One profile's routes. The named methods throw on any reply but a success. */
export class ProfileApi {
  constructor(
    private readonly server: { url: string },
    readonly name: string,
  ) {}

  /** The same profile on another server, or after a restart. */
  on(server: { url: string }) {
    return new ProfileApi(server, this.name);
  }

  get url() {
    return `${this.server.url}/v1/namespaces/default/profiles/${encodeURIComponent(this.name)}`;
  }

  call<Body = any>(method: string, route: string, body?: unknown) {
    return call<Body>(method, route === '' ? this.url : `${this.url}/${route}`, body);
  }

  async ok<Body = any>(method: string, route: string, body?: unknown) {
    const reply = await this.call<Body>(method, route, body);
    if (reply.status >= 300) throw new Error(`${route}: ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  /** Waits, unless told not to. A string is a user's message. */
  ingest(messages: unknown[], more = {}) {
    const all = messages.map((message) => (typeof message === 'string' ? user(message) : message));
    return this.ok<Ingestion>('POST', 'ingest', { messages: all, wait: true, ...more });
  }

  async ended({ id }: { id: string }) {
    for (;;) {
      const ingestion = await this.ok<Ingestion>('GET', `ingestions/${id}`);
      if (ingestion.status !== 'pending') return ingestion;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }

  remember(content: string, more = {}) {
    return this.ok<Memory>('POST', 'remember', { content, ...more });
  }

  recall(query: string, more = {}) {
    return this.ok<Recall>('POST', 'recall', { query, ...more });
  }

  /** The contents of the results that are not flagged as outdated. */
  async current(query: string, more = {}) {
    const { results } = await this.recall(query, more);
    return results.filter(({ outdated }) => !outdated).map(({ content }) => content);
  }

  memories(query = '') {
    return this.every<Memory>('memories', query);
  }

  messages(sessionId = 'default') {
    return this.every<Message>(`sessions/${encodeURIComponent(sessionId)}/messages`);
  }

  async history(id: string) {
    return (await this.ok<{ items: Memory[] }>('GET', `memories/${id}/history`)).items;
  }

  async events(type?: string) {
    return (await this.every('events')).filter(
      (event) => type === undefined || event.type === type,
    );
  }

  async every<Item = any>(route: string, query = '') {
    const items: Item[] = [];
    for (let cursor = ''; ;) {
      const page = await this.ok('GET', `${route}?${query}${cursor}`);
      items.push(...page.items);
      if (page.nextCursor === null) return items;
      cursor = `&cursor=${page.nextCursor}`;
    }
  }
}
