import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { type Settings, SetupError, urlOf } from '#settings';
import { messageOf } from '#telemetry';

/** Returns the address that it can be reached at from this machine. */
export async function listen(
  app: NestFastifyApplication,
  { ANNALS_HOST: host, ANNALS_PORT: port }: Settings,
): Promise<string> {
  try {
    await app.listen(port, host);
  } catch (error) {
    throw new SetupError(
      `Cannot listen: ${messageOf(error)}. Set ANNALS_PORT or ANNALS_HOST to another.`,
    );
  }
  return urlOf(host, Number(new URL(await app.getUrl()).port));
}

export function untilToldToStop(): Promise<unknown> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}
