import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { StageName } from '#contracts';
import { readSettings } from '#settings';
import { find, type Manifest, ofKind, podsOf, render, SERVICES } from './chart.js';

const Rules = z.array(z.looseObject({ ports: z.array(z.object({ port: z.number() })) }));

const egressPorts = (manifests: Manifest[], component: string) => [
  ...new Set(
    Rules.parse(find(manifests, 'NetworkPolicy', component)?.spec.egress).flatMap(({ ports }) =>
      ports.map(({ port }) => port),
    ),
  ),
];

describe("the chart's pods", () => {
  it('keep the gateway in service while a service behind it is not ready', async () => {
    const { gateway, ingest } = podsOf(await render('minimal'));
    const probing = (path: string) => ({ readinessProbe: { httpGet: { path } } });
    expect(gateway?.spec.containers[0]).toMatchObject(probing('/livez'));
    expect(ingest?.spec.containers[0]).toMatchObject(probing('/readyz'));
  });

  it('get no variables from Services, and no token', async () => {
    for (const { spec } of Object.values(podsOf(await render('minimal')))) {
      expect(spec).toMatchObject({
        enableServiceLinks: false,
        automountServiceAccountToken: false,
      });
    }
  });

  it.each([{}, { ANNALS_WAIT_SECONDS: 600, ANNALS_MAX_REQUEST_BYTES: 1 << 30 }])(
    'are behind an Ingress with room for the longest and the largest request, with %o',
    async (settings) => {
      const ingress = { enabled: true, hosts: ['annals.example.com'] };
      const manifests = await render('minimal', { settings, ingress });
      const own = { ...readSettings({}), ...settings };
      const seconds = Math.max(own.ANNALS_WAIT_SECONDS, own.ANNALS_LLM_TIMEOUT_SECONDS) + 20;
      expect(find(manifests, 'Ingress', 'gateway')?.metadata.annotations).toMatchObject({
        'nginx.ingress.kubernetes.io/proxy-read-timeout': String(seconds),
        'nginx.ingress.kubernetes.io/proxy-body-size': String(own.ANNALS_MAX_REQUEST_BYTES),
      });
    },
  );

  it('have their whole time to stop after the drain', async () => {
    const { ingest } = podsOf(await render('minimal', { defaults: { drainSeconds: 20 } }));
    expect(ingest?.spec).toMatchObject({
      terminationGracePeriodSeconds: 50,
      containers: [{ lifecycle: { preStop: { sleep: { seconds: 20 } } } }],
    });
  });

  it('can leave their user to the platform', async () => {
    const podSecurityContext = { runAsUser: null, runAsGroup: null, fsGroup: null };
    const { ingest } = podsOf(await render('minimal', { defaults: { podSecurityContext } }));
    expect(ingest?.spec.securityContext).toEqual({
      runAsNonRoot: true,
      seccompProfile: { type: 'RuntimeDefault' },
    });
  });

  it('have names that fit, and differ, under the longest release names', async () => {
    const namesOf = async (last: string) =>
      ofKind(await render('minimal', {}, 'a'.repeat(52) + last), 'Service').map(
        ({ metadata }) => `keda-hpa-${metadata.name}`,
      );
    const names = [...(await namesOf('x')), ...(await namesOf('y'))];
    expect(new Set(names.filter(({ length }) => length <= 63)).size).toBe(16);
  });
});

describe("the chart's autoscalers", () => {
  it('go by CPU for requests, and by every stage of the backlog for workers', async () => {
    const manifests = await render('production', { backlogScaler: { kind: 'hpa' } });
    const metricsOf = (name: string) =>
      JSON.stringify(find(manifests, 'HorizontalPodAutoscaler', name)?.spec.metrics);
    const onCpu = SERVICES.filter((name) => metricsOf(name).includes('"cpu"'));
    expect(onCpu).toEqual(['gateway', 'ingest', 'retriever']);
    for (const stage of StageName.options) {
      expect(metricsOf(stage === 'embedder' ? 'projector' : stage)).toContain(`"${stage}"`);
    }
    expect(ofKind(manifests, 'ScaledObject')).toEqual([]);
  });

  it('own the number of replicas, except where they are turned off', async () => {
    const services = { verifier: { replicas: 0, autoscaling: { enabled: false } } };
    const manifests = await render('production', { services });
    expect(find(manifests, 'Deployment', 'extractor')?.spec).not.toHaveProperty('replicas');
    expect(find(manifests, 'Deployment', 'verifier')?.spec.replicas).toBe(0);
    expect(find(manifests, 'ScaledObject', 'verifier')).toBeUndefined();
  });
});

describe("the chart's network policies", () => {
  it('let each component reach only the servers that it uses', async () => {
    const manifests = await render('production');
    expect(egressPorts(manifests, 'gateway')).toEqual([53, 4318, 7411]);
    expect(egressPorts(manifests, 'ingest')).toEqual([53, 5432, 9093, 443, 4318]);
    expect(egressPorts(manifests, 'extractor')).toEqual([53, 5432, 9093, 443, 4318]);
    expect(egressPorts(manifests, 'projector')).toEqual([53, 5432, 9093, 9200, 4318]);
    expect(egressPorts(manifests, 'retriever')).toEqual([53, 5432, 9200, 443, 4318]);
  });

  it('admit nobody but the gateway when no peer is named', async () => {
    const manifests = await render('production', { networkPolicy: { clients: [], scrapers: [] } });
    const policies = ofKind(manifests, 'NetworkPolicy');
    const open = policies.filter(({ spec }) => 'ingress' in spec);
    expect(policies).toHaveLength(9);
    expect(open.map(({ metadata }) => metadata.name)).toEqual(
      ['ingest', 'projector', 'retriever'].map((name) => `annals-${name}`),
    );
    const gateway = find(manifests, 'NetworkPolicy', 'gateway')?.spec.podSelector;
    for (const { spec } of open) {
      expect(spec.ingress).toEqual([{ from: [{ podSelector: gateway }], ports: [{ port: 7411 }] }]);
    }
  });
});
