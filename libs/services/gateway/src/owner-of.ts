export const UPSTREAM_SETTINGS = {
  ingest: 'ANNALS_INGEST_URL',
  retriever: 'ANNALS_RETRIEVER_URL',
  projector: 'ANNALS_PROJECTOR_URL',
} as const;

export type Service = keyof typeof UPSTREAM_SETTINGS;

/** Ingest takes the writes and the retriever the reads, but for these. */
const EXCEPTIONS: ReadonlyMap<string, Service> = new Map([
  ['recall', 'retriever'],
  ['ingestions', 'ingest'],
  ['parked', 'ingest'],
  ['rebuild', 'projector'],
]);

/** By its place in the path, so that a profile that is called "recall" misleads nobody. */
export function ownerOf(method: string, url: string): Service {
  const [, , top = '', , , , ofProfile = ''] = url.replace(/\?.*/s, '').split('/');
  const isRead = method === 'GET' || method === 'HEAD';
  return (
    EXCEPTIONS.get(top === 'namespaces' ? ofProfile : top) ?? (isRead ? 'retriever' : 'ingest')
  );
}
