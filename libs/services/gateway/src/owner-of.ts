import { toolNamed } from '#tools';

export const UPSTREAM_SETTINGS = {
  ingest: 'ANNALS_INGEST_URL',
  retriever: 'ANNALS_RETRIEVER_URL',
  projector: 'ANNALS_PROJECTOR_URL',
} as const;

export type Service = keyof typeof UPSTREAM_SETTINGS;

/** Of a profile's routes, ingest takes the writes and the retriever the reads, but for these. */
const EXCEPTIONS: ReadonlyMap<string, Service> = new Map([
  ['recall', 'retriever'],
  ['context', 'retriever'],
  ['summary', 'retriever'],
  ['ingestions', 'ingest'],
  ['usage', 'ingest'],
  ['consent', 'ingest'],
  ['consolidations', 'ingest'],
  ['acts', 'ingest'],
  ['export', 'ingest'],
  ['rebuild', 'projector'],
]);

/** By its place in the path, so that a profile that is called "recall" misleads nobody. */
export function ownerOf(method: string, url: string): Service {
  const [, , top, , kind, profile, ofProfile = '', tool] = url.replace(/\?.*/s, '').split('/');
  if (top !== 'namespaces' || kind !== 'profiles' || profile === undefined)
    return top === 'rebuild' ? 'projector' : 'ingest';
  if (ofProfile === 'tools' && tool !== undefined)
    return toolNamed(tool)?.readOnly ? 'retriever' : 'ingest';
  return (
    EXCEPTIONS.get(ofProfile) ?? (method === 'GET' || method === 'HEAD' ? 'retriever' : 'ingest')
  );
}
