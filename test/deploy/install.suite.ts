import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { startApiServer } from './api-server.js';
import { CHART, type Example, Manifest, ofKind, podsOf, SERVICES, valuesOf } from './chart.js';
import { CUSTOM_KINDS } from './custom-kinds.js';
import { fileOf } from './run.js';

const KINDS =
  'deployments,services,serviceaccounts,configmaps,jobs,poddisruptionbudgets,networkpolicies,' +
  'horizontalpodautoscalers,ingresses,servicemonitors,prometheusrules,scaledobjects';

let server: Awaited<ReturnType<typeof startApiServer>> | undefined;

const listOf = (items: object[]) =>
  `--filename=${fileOf({ apiVersion: 'v1', kind: 'List', items })}`;

beforeAll(async () => {
  server = await startApiServer();
  await server.kubectl('create', listOf(CUSTOM_KINDS));
  await server.kubectl('wait', '--for=condition=Established', listOf(CUSTOM_KINDS));
});
afterAll(() => server?.stop());

/** The status with which the Job controller would end a Job. */
function endOfJob(succeeds: boolean) {
  const now = new Date().toISOString();
  const types = succeeds ? ['SuccessCriteriaMet', 'Complete'] : ['FailureTarget', 'Failed'];
  const conditions = types.map((type) => ({ type, status: 'True' }));
  const counts = succeeds ? { succeeded: 1, completionTime: now } : { failed: 1 };
  return JSON.stringify({ status: { startTime: now, conditions, ...counts } });
}

const countByKind = (manifests: Manifest[]) =>
  Object.fromEntries(manifests.map(({ kind }) => [kind, ofKind(manifests, kind).length]));

/** A namespace that enforces the "restricted" Pod Security level. */
async function restrictedNamespace(name: string) {
  const kubectl = (...args: string[]) => server!.kubectl(...args, `--namespace=${name}`);
  const helm = (...args: string[]) => server!.helm(...args, `--namespace=${name}`);
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await kubectl(
    'create',
    listOf([{ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } }]),
  );

  const objects = async () => {
    const reply = JSON.parse(await kubectl('get', KINDS, '--output=json'));
    return z.array(Manifest).parse(reply.items);
  };

  /** Offers each template's pod for admission, which checks its security and its account. */
  const admit = (manifests: Manifest[]) => {
    const pods = Object.entries(podsOf(manifests)).map(([name, { metadata, spec }]) => ({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { ...metadata, name },
      spec,
    }));
    return kubectl('create', '--dry-run=server', listOf(pods));
  };

  /** Installs or upgrades, and gives what there was while Helm waited for the migration. */
  const release = async (example: Example, values: object = {}, migrates = true) => {
    const args = ['annals', CHART, '--timeout=90s', ...valuesOf(example, values)];
    const migration = async () => {
      await vi.waitFor(() => kubectl('get', 'job/annals-migrate'), {
        timeout: 60_000,
        interval: 300,
      });
      const meanwhile = await objects();
      const patch = ['--subresource=status', '--type=merge', `--patch=${endOfJob(migrates)}`];
      try {
        await admit(ofKind(meanwhile, 'Job'));
      } finally {
        await kubectl('patch', 'job/annals-migrate', ...patch);
      }
      return meanwhile;
    };
    const [notes, meanwhile] = await Promise.all([
      helm('upgrade', '--install', ...args),
      migration(),
    ]);
    return { notes, meanwhile };
  };
  return { helm, objects, admit, release };
}

const generations = (manifests: Manifest[]) =>
  ofKind(manifests, 'Deployment').map(({ metadata }) => metadata.generation);

describe('on a real API server, the chart', () => {
  it('installs with its defaults, rolls only what a change touches, and leaves nothing', async () => {
    const { helm, objects, admit, release } = await restrictedNamespace('minimal');
    const { notes, meanwhile } = await release('minimal');
    expect(countByKind(meanwhile)).toEqual({ ServiceAccount: 1, Job: 1 });
    expect(notes).toContain('may open 140 connections');

    const installed = await objects();
    expect(countByKind(installed)).toEqual({
      Deployment: 8,
      Service: 8,
      PodDisruptionBudget: 8,
      ServiceAccount: 1,
    });
    expect((await admit(installed)).match(/created/g)).toHaveLength(8);

    await release('minimal', { services: { verifier: { settings: { ANNALS_ATTEMPTS: 9 } } } });
    expect(generations(await objects())).toEqual(
      SERVICES.map((name) => (name === 'verifier' ? 2 : 1)),
    );

    await helm('uninstall', 'annals');
    expect(await objects()).toEqual([]);
  });

  it('installs with everything on, changes its scaler, and leaves nothing', async () => {
    const { helm, objects, admit, release } = await restrictedNamespace('production');
    const { meanwhile } = await release('production');
    expect(countByKind(meanwhile)).toEqual({ ServiceAccount: 1, NetworkPolicy: 1, Job: 1 });

    const installed = await objects();
    expect(countByKind(installed)).toMatchObject({
      NetworkPolicy: 8,
      HorizontalPodAutoscaler: 3,
      ScaledObject: 5,
      Ingress: 1,
      ServiceMonitor: 1,
      PrometheusRule: 1,
      ConfigMap: 1,
    });
    expect((await admit(installed)).match(/created/g)).toHaveLength(8);

    await release('production', { backlogScaler: { kind: 'hpa' } });
    const upgraded = await objects();
    expect(ofKind(upgraded, 'HorizontalPodAutoscaler')).toHaveLength(8);
    expect(ofKind(upgraded, 'ScaledObject')).toEqual([]);

    await helm('uninstall', 'annals');
    expect(await objects()).toEqual([]);
  });

  it('changes no service when the migration fails, and keeps the Job for its log', async () => {
    const { objects, release } = await restrictedNamespace('failing');
    await release('minimal');
    await expect(release('minimal', { image: { tag: 'next' } }, false)).rejects.toThrow(
      'pre-upgrade hooks failed',
    );
    const left = await objects();
    expect(generations(left)).toEqual(SERVICES.map(() => 1));
    expect(ofKind(left, 'Job')).toHaveLength(1);
  });

  it('would be turned away if its pods were not restricted', async () => {
    const { release } = await restrictedNamespace('privileged');
    const securityContext = { allowPrivilegeEscalation: true };
    await expect(release('minimal', { defaults: { securityContext } })).rejects.toThrow(
      'violates PodSecurity "restricted',
    );
  });
});
