import { expect } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { z } from 'zod';
import { fileOf, run } from './run.js';

export const CHART = 'deploy/helm/annals';
export const SERVICES = [
  'classifier',
  'consolidator',
  'extractor',
  'gateway',
  'ingest',
  'projector',
  'retriever',
  'verifier',
];

export type Example = 'minimal' | 'production';

export const valuesOf = (example: Example, values: object = {}) => [
  `--values=deploy/helm/examples/${example}.yaml`,
  `--values=${fileOf(values)}`,
];

const Strings = z.record(z.string(), z.string());

export const Manifest = z.looseObject({
  kind: z.string(),
  metadata: z.looseObject({
    name: z.string(),
    labels: Strings.default({}),
    annotations: Strings.default({}),
  }),
  spec: z.looseObject({}).default({}),
});
export type Manifest = z.infer<typeof Manifest>;

const Variable = z.object({
  name: z.string(),
  value: z.string().optional(),
  valueFrom: z.looseObject({}).optional(),
});

const Container = z.looseObject({
  name: z.string(),
  args: z.array(z.string()),
  env: z.array(Variable),
});

const PodTemplate = z.object({
  metadata: z.looseObject({ labels: Strings }),
  spec: z.looseObject({ containers: z.tuple([Container]) }),
});

/** Helm, with a kubeconfig that names no cluster. */
export const offlineHelm = (...args: string[]) =>
  run('helm', [
    ...args,
    `--kubeconfig=${fileOf({ apiVersion: 'v1', kind: 'Config' })}`,
    '--kube-version=1.34.0',
  ]);

export async function render(example: Example, values: object = {}, release = 'annals') {
  const args = [release, CHART, '--namespace=memory', ...valuesOf(example, values)];
  const documents = parseAllDocuments(await offlineHelm('template', ...args));
  expect(documents.flatMap(({ errors }) => errors)).toEqual([]);
  return documents.map((document) => Manifest.parse(document.toJS()));
}

export const ofKind = (manifests: Manifest[], kind: string) =>
  manifests.filter((manifest) => manifest.kind === kind);

export const find = (manifests: Manifest[], kind: string, component: string) =>
  ofKind(manifests, kind).find(({ metadata }) => metadata.name === `annals-${component}`);

/** The pod template of each service and of the migration, by component. */
export function podsOf(manifests: Manifest[]) {
  const pods = [...ofKind(manifests, 'Deployment'), ...ofKind(manifests, 'Job')].map(({ spec }) =>
    PodTemplate.parse(spec.template),
  );
  return Object.fromEntries(pods.map((pod) => [pod.spec.containers[0].name, pod]));
}
