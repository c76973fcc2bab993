import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { type Kafka, startKafka } from '#local-cluster';
import { closeTransports, joinBus, numbered, numberOf, TOPIC } from '../contract/bus.fixtures.js';
import { temporaryFolder } from '../support/harness.js';
import { kafkaSettings } from '../support/kafka.js';

// A broker of its own, to secure, pause and kill.
const folder = temporaryFolder();
const file = (name: string) => join(folder, name);
let kafka: Kafka;

function certify(name: string) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2';
  const args = `${request} -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1 -keyout ${name}.key -out ${name}.crt`;
  execFileSync('openssl', args.split(' '), { cwd: folder, stdio: 'pipe' });
}

beforeAll(async () => {
  for (const name of ['broker', 'client']) certify(name);
  writeFileSync(
    file('broker.pem'),
    ['key', 'crt'].map((part) => readFileSync(file(`broker.${part}`))).join(''),
  );
  const login = (module: string, more = '') =>
    `org.apache.kafka.common.security.${module} required ${more};`;
  kafka = await startKafka({
    folder: file('kafka'),
    listeners: { LOGIN: 'SASL_SSL', MUTUAL: 'SSL' },
    formatArguments: ['256', '512'].flatMap((bits) => [
      '--add-scram',
      `SCRAM-SHA-${bits}=[name=annals,password=right]`,
    ]),
    properties: {
      'ssl.keystore.type': 'PEM',
      'ssl.keystore.location': file('broker.pem'),
      'listener.name.mutual.ssl.client.auth': 'required',
      'listener.name.mutual.ssl.truststore.type': 'PEM',
      'listener.name.mutual.ssl.truststore.location': file('client.crt'),
      'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
      'listener.name.login.plain.sasl.jaas.config': login(
        'plain.PlainLoginModule',
        'user_annals="right"',
      ),
      'listener.name.login.scram-sha-256.sasl.jaas.config': login('scram.ScramLoginModule'),
      'listener.name.login.scram-sha-512.sasl.jaas.config': login('scram.ScramLoginModule'),
    },
  });
});
afterEach(closeTransports);
afterAll(() => kafka.stop());

async function listening(listener: string, settings = {}) {
  const heard: number[] = [];
  const bus = await joinBus(
    { ...kafkaSettings(), KAFKA_BROKERS: kafka.listeners[listener], ...settings },
    { [TOPIC]: (all) => heard.push(...all.map(numberOf)) },
  );
  const emit = (n: number) =>
    bus.emit(numbered(1, 1, n)).then(
      () => true,
      () => false,
    );
  return { heard, emit };
}

const login = (mechanism = 'PLAIN') => ({
  KAFKA_CA_FILE: file('broker.crt'),
  KAFKA_SASL_MECHANISM: mechanism,
  KAFKA_USERNAME: 'annals',
  KAFKA_PASSWORD: 'right',
});

describe('a secured broker', () => {
  const certificate = {
    KAFKA_CA_FILE: file('broker.crt'),
    KAFKA_CERT_FILE: file('client.crt'),
    KAFKA_KEY_FILE: file('client.key'),
  };

  it.each([
    ['PLAIN', 'LOGIN', login()],
    ['SCRAM-SHA-256', 'LOGIN', login('SCRAM-SHA-256')],
    ['SCRAM-SHA-512', 'LOGIN', login('SCRAM-SHA-512')],
    ['a client certificate', 'MUTUAL', certificate],
  ])('is reached over TLS with %s', async (_, listener, settings) => {
    const { heard, emit } = await listening(listener, settings);
    await expect.poll(() => emit(1)).toBe(true);
    await expect.poll(() => heard).toContain(1);
  });

  it.each([
    ['a wrong password', { KAFKA_PASSWORD: 'wrong' }, /Cannot use Kafka.*Authentication failed/i],
    [
      'a certificate that is not trusted',
      { KAFKA_CA_FILE: '', KAFKA_TLS: 'true' },
      /Cannot use Kafka.*certificate/,
    ],
  ])('stops the start at %s', async (_, mistake, message) => {
    await expect(listening('LOGIN', { ...login(), ...mistake })).rejects.toThrow(message);
  });
});

describe('a broker that fails', () => {
  it('stores the send that follows one that timed out', async () => {
    const { heard, emit } = await listening('PLAINTEXT');
    await expect.poll(() => emit(1)).toBe(true);
    kafka.pause();
    const wasAcknowledged = await emit(2).finally(() => kafka.resume());
    expect(wasAcknowledged).toBe(false);
    await expect.poll(() => emit(3)).toBe(true);
    await expect.poll(() => heard).toContain(3);
  });

  it('may be away at the start', async () => {
    await kafka.kill();
    const { heard, emit } = await listening('PLAINTEXT');
    expect(await emit(1)).toBe(false);
    await kafka.start();
    await expect.poll(() => emit(2)).toBe(true);
    await expect.poll(() => heard).toEqual([2]);
  });
});
