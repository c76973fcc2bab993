import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { SERVICES } from './chart.js';
import { settingsOf } from './environment.js';
import { run } from './run.js';

const KEYS = {
  ANNALS_ADMIN_KEY: 'admin',
  ANNALS_MASTER_KEY: 'm'.repeat(32),
  POSTGRES_PASSWORD: 'secret',
};

const Service = z.object({
  image: z.string(),
  environment: z.record(
    z.string(),
    z
      .string()
      .nullable()
      .transform((value) => value ?? undefined),
  ),
  ports: z.array(z.object({ host_ip: z.string().optional() })).default([]),
  healthcheck: z.object({}).optional(),
});

async function servicesWith(variables: Record<string, string>) {
  const file = ['--file=deploy/compose.yaml', '--env-file=/dev/null'];
  const config = await run('docker-compose', [...file, 'config', '--format=json'], variables);
  return z.record(z.string(), Service).parse(JSON.parse(config).services);
}

describe('the compose file', () => {
  it('gives every service settings that Annals accepts, and the gateway no access to data', async () => {
    const services = await servicesWith({ ...KEYS, ANNALS_LLM_MODEL: 'm', OPENAI_API_KEY: 'k' });
    for (const name of [...SERVICES, 'migrate']) {
      const settings = settingsOf(services[name]!.environment);
      expect([settings.DATABASE_URL, settings.ANNALS_LLM_MODEL]).toEqual(
        name === 'gateway'
          ? [undefined, undefined]
          : ['postgres://annals:secret@postgres/annals', 'm'],
      );
    }
  });

  it('publishes on loopback only, and checks the health of all that keeps running', async () => {
    const { migrate, ...lasting } = await servicesWith(KEYS);
    const services = Object.values(lasting);
    const addresses = services.flatMap(({ ports }) => ports.map((port) => port.host_ip));
    expect(addresses).toEqual(['127.0.0.1', '127.0.0.1']);
    expect(services.filter(({ healthcheck }) => healthcheck)).toHaveLength(11);
  });

  it.each(Object.keys(KEYS))('is refused without %s', async (name) => {
    await expect(servicesWith({ ...KEYS, [name]: '' })).rejects.toThrow(name);
  });
});
