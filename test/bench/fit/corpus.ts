import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { DocumentId } from '#contracts';
import type { SearchDocument } from '#domain';
import { type Case, openDataSet, type Question } from '#eval';
import { openLog } from '#log';
import { type DocumentSource, InProcessIndex, type Mark, type ProfileIndex } from '#search';
import { readSettings } from '#settings';
import { type ProfileHandle, Store, StoredDocuments } from '#store';
import { Server } from '../../support/server.js';

/** A profile as the product has stored it, and what is asked of it. */
export interface Profile {
  set: string;
  questions: Question[];
  speakers: string[];
  index: ProfileIndex;
  documents: Map<DocumentId, SearchDocument>;
  /** The data's ids of the messages that a document cites. */
  citedBy(id: DocumentId): string[];
  textBefore(id: DocumentId): string | undefined;
}

/** Ingests the files over HTTP, unless the folder has them already, and reads the store back. */
export async function loadProfiles(files: string[], folder: string): Promise<Profile[]> {
  const profiles = [];
  for (const file of files) {
    const set = basename(file).replace(/\..*/, '');
    const cases = [];
    for await (const each of (await openDataSet(file)).cases()) cases.push(each);
    const settings = { ANNALS_DATA_DIR: join(folder, set) };
    if (!existsSync(settings.ANNALS_DATA_DIR)) await ingest(cases, settings);

    const log = await openLog(readSettings(settings));
    const store = new Store(log);
    const namespace = (await store.namespace('default'))!;
    for (const { name, questions } of cases) {
      const stored = await read((await store.find(namespace, name))!);
      profiles.push({
        set,
        questions: questions.filter(({ evidence }) => evidence.length > 0),
        ...stored,
      });
    }
    await log.close();
  }
  return profiles;
}

async function ingest(cases: Case[], settings: Record<string, string>) {
  const server = await Server.start(settings);
  try {
    for (const { name, sessions } of cases) {
      const api = server.profile(name);
      const begun = [];
      for (const { id, messages } of sessions)
        begun.push(await api.ingest([...messages], { sessionId: id, wait: false }));
      for (const ingestion of begun) {
        const { status } = await api.ended(ingestion);
        if (status !== 'done') throw new Error(`An ingestion of ${name} ended as ${status}.`);
      }
    }
  } finally {
    await server.stop();
  }
}

async function read(profile: ProfileHandle) {
  const head = await profile.read(({ stream }) => stream.head());
  const stored = new StoredDocuments(profile, head, '');
  const all: SearchDocument[] = [];
  for (let mark: Mark | null = null, more = true; more;) {
    const changes = await stored.changesSince(mark);
    all.push(...changes.documents);
    ({ mark, more } = changes);
  }
  const ids = all.flatMap((document) => (document.kind === 'message' ? document.id : []));
  const messages = await profile.read((view) => view.messages.load(ids, 1));
  const documents = new Map(all.map((document) => [document.id, document]));
  const source: DocumentSource = {
    profileId: profile.id,
    head,
    model: all.find(({ vectors }) => vectors.length > 0)!.model,
    changesSince: async () => ({ mark: head, reset: true, documents: all, more: false }),
    tally: () => stored.tally(),
  };
  return {
    speakers: await profile.read((view) => view.messages.speakers()),
    index: new InProcessIndex({ maxBytes: Infinity }).forProfile(source),
    documents,
    textBefore: (id: DocumentId) => {
      const document = documents.get(id)!;
      return document.kind === 'message'
        ? messages.before(messages.get(document.id))[0]?.text
        : undefined;
    },
    citedBy: (id: DocumentId) => {
      const document = documents.get(id)!;
      const places = document.kind === 'message' ? [document.place] : document.sources;
      return places.flatMap(({ messageId }) => messages.find(messageId)?.callerId ?? []);
    },
  };
}
