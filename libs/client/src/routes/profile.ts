import type { Listing } from '../http/listing.js';
import type { Options, Rest, Routes } from '../http/routes.js';
import { path } from '../http/url.js';
import type * as api from '../types.js';
import { Consolidations } from './consolidations.js';
import { adoptInParts, type Ingested, ingestInParts } from './in-parts.js';
import { Ingestions } from './ingestions.js';
import { Memories, memoryIn } from './memories.js';
import { Sessions } from './sessions.js';
import { Tools } from './tools.js';

/** A reply whose messages are in the format that was sent. */
export type InFormat<Reply, Message> = Omit<Reply, 'messages'> & { messages: Message[] };

/** One memory: a user's, an agent's or a team's. Its first write makes it. */
export class ProfileClient {
  readonly memories: Memories;
  readonly sessions: Sessions;
  readonly ingestions: Ingestions;
  readonly consolidations: Consolidations;
  readonly tools: Tools;

  constructor(
    readonly name: string,
    /** Every route below the profile's path, for one that is newer than this client. */
    readonly routes: Routes,
  ) {
    this.memories = new Memories(routes);
    this.sessions = new Sessions(routes);
    this.ingestions = new Ingestions(routes);
    this.consolidations = new Consolidations(routes);
    this.tools = new Tools(routes);
  }

  /**
   * Stores messages of any format, or a vendor's request that holds them. A list may be of any
   * length. With `wait`, it returns once all of it is searchable or has failed.
   */
  async ingest(messages: object, options?: Rest<api.IngestRequest, 'messages'>): Promise<Ingested> {
    return ingestInParts(this.routes, { ...options, messages });
  }

  /** Keeps one statement, word for word. It is searchable on return. */
  async remember(
    content: string,
    options?: Rest<api.RememberRequest, 'content'>,
  ): Promise<api.Memory> {
    return memoryIn(await this.routes.once('POST', '/remember', { ...options, content }));
  }

  /** Keeps any number of another system's memories, with no language model. */
  async adopt(items: api.AdoptRequest['items'], options?: Options): Promise<Ingested> {
    return adoptInParts(this.routes, { ...options, items });
  }

  async recall(query: string, options?: Rest<api.RecallRequest, 'query'>): Promise<api.Recall> {
    return this.routes.repeatable('POST', '/recall', { ...options, query });
  }

  /** Tells which results were used, and how the work ended. */
  async feedback(
    recallId: string,
    report: Rest<api.FeedbackRequest, 'recallId'>,
  ): Promise<api.FeedbackReceipt> {
    return this.routes.repeatable('POST', '/feedback', { ...report, recallId });
  }

  /** A prompt with memory in it, within `maxTokens`. It stores nothing. */
  async context<Message>(
    messages: readonly Message[],
    options: Rest<api.ContextRequest, 'messages'>,
  ): Promise<InFormat<api.Context, Message>> {
    return this.routes.repeatable('POST', '/context', { ...options, messages });
  }

  /** A running summary and the recent turns. It ingests the turns that it drops. */
  async compact<Message>(
    messages: readonly Message[],
    options: Rest<api.CompactRequest, 'messages'>,
  ): Promise<InFormat<api.Compacted, Message>> {
    return this.routes.once('POST', '/compact', { ...options, messages });
  }

  /** Puts a summary in the place of a span of the messages. */
  async summariseContext<Message>(
    messages: readonly Message[],
    span: Rest<api.SummariseRequest, 'messages'>,
  ): Promise<InFormat<api.Shortened, Message>> {
    return this.routes.repeatable('POST', '/context/summarise', { ...span, messages });
  }

  /** Keeps the turns that bear on a criterion. */
  async filterContext<Message>(
    messages: readonly Message[],
    options: Rest<api.FilterContextRequest, 'messages'>,
  ): Promise<InFormat<api.Shortened, Message>> {
    return this.routes.repeatable('POST', '/context/filter', { ...options, messages });
  }

  async summary(options?: Options<api.SummaryRequest>): Promise<api.Summary> {
    return this.routes.repeatable('POST', '/summary', options);
  }

  async graph(query?: Options<api.GraphQuery>): Promise<api.Graph> {
    return this.routes.get('/graph', query);
  }

  events(query?: Options<api.PageQuery>): Listing<api.CloudEvent> {
    return this.routes.list('/events', query);
  }

  /** Its id and counts. */
  async get(options?: Options): Promise<api.Profile> {
    return this.routes.get('', options);
  }

  /** By day. */
  async usage(query?: Options<api.UsageQuery>): Promise<api.UsageReport> {
    return this.routes.get('/usage', query);
  }

  async consent(options?: Options): Promise<api.Consent> {
    return this.routes.get('/consent', options);
  }

  async setConsent(granted: boolean, options?: Options): Promise<api.Consent> {
    return this.routes.repeatable('PUT', '/consent', { ...options, granted });
  }

  /** As JSON Lines. */
  async export(query?: Options<api.ExportQuery>): Promise<ReadableStream<Uint8Array>> {
    return this.routes.download('/export', query);
  }

  /** Adds what the profile lacks of an export. It has no time-out unless it is given one. */
  async import(
    body: string | Blob | ReadableStream<Uint8Array>,
    options?: Options,
  ): Promise<api.Imported> {
    const content = { type: 'application/x-ndjson', body };
    const request = { method: 'POST', path: '/import', isRepeatable: true, content } as const;
    return this.routes.send({ timeoutMs: Infinity, ...options, ...request });
  }

  /** Makes its tables and index again from the log. It has no time-out unless it is given one. */
  async rebuild(options?: Options): Promise<api.Rebuilt> {
    return this.routes.once('POST', '/rebuild', { timeoutMs: Infinity, ...options });
  }

  async eraseSpeaker(name: string, options?: Options): Promise<api.Receipt> {
    return this.routes.once('DELETE', path`/speakers/${name}`, options);
  }

  /** The whole profile, for good. */
  async erase(options?: Options): Promise<api.Receipt> {
    return this.routes.once('DELETE', '', options);
  }
}
