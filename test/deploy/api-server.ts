import { type ChildProcess, spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { openSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { vi } from 'vitest';
import { z } from 'zod';
import { fileOf, run, scratch } from './run.js';
import { locate, type Tool } from './tools.js';

async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map(
    (server) => z.object({ port: z.number() }).parse(server.address()).port,
  );
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** A kube-apiserver and its etcd on loopback. No controller runs, and so no pod. */
export async function startApiServer() {
  const [clients, peers, port] = await freePorts(3);
  const path = (name: string) => join(scratch, name);
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  writeFileSync(path('accounts.key'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
  writeFileSync(path('tokens.csv'), `${token},admin,admin,system:masters\n`);

  for (const tool of ['etcd', 'kube-apiserver', 'kubectl', 'helm'] as const) locate(tool);
  const log = openSync(path('servers.log'), 'a');
  const start = (tool: Tool, ...args: string[]) =>
    spawn(locate(tool), args, { env: {}, stdio: ['ignore', log, log] });
  const children = [
    start(
      'etcd',
      `--data-dir=${path('etcd')}`,
      `--listen-client-urls=http://127.0.0.1:${clients}`,
      `--advertise-client-urls=http://127.0.0.1:${clients}`,
      `--listen-peer-urls=http://127.0.0.1:${peers}`,
    ),
    start(
      'kube-apiserver',
      `--etcd-servers=http://127.0.0.1:${clients}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      `--secure-port=${port}`,
      `--cert-dir=${path('certificates')}`,
      `--token-auth-file=${path('tokens.csv')}`,
      '--authorization-mode=RBAC',
      '--endpoint-reconciler-type=none',
      '--service-cluster-ip-range=10.96.0.0/16',
      '--service-account-issuer=annals-test',
      `--service-account-key-file=${path('accounts.key')}`,
      `--service-account-signing-key-file=${path('accounts.key')}`,
    ),
  ];
  const stop = () => Promise.all(children.map(end));

  const cluster = {
    server: `https://127.0.0.1:${port}`,
    'certificate-authority': path('certificates/apiserver.crt'),
  };
  const kubeconfig = fileOf({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'test', cluster }],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    'current-context': 'test',
  });
  const client =
    (tool: Tool) =>
    (...args: string[]) =>
      run(tool, [...args, `--kubeconfig=${kubeconfig}`]);
  const kubectl = client('kubectl');

  try {
    await vi.waitFor(() => kubectl('get', '--raw=/readyz'), { timeout: 120_000, interval: 500 });
  } catch (cause) {
    await stop();
    const said = readFileSync(path('servers.log'), 'utf8').slice(-2000);
    throw new Error(`kube-apiserver did not start:\n${said}`, { cause });
  }
  return { kubectl, helm: client('helm'), stop };
}

async function end(child: ChildProcess) {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}
