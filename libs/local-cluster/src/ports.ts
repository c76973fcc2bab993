import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { SetupError } from '#settings';

export const LOOPBACK: string = '127.0.0.1';

/** Below the range of outgoing connections, one of which could take a port while its server is down. */
const FIRST: number = 20_000;
const LAST: number = 32_000;

/**
 * A TCP port for a child to listen on, now and after any restart. This process holds the UDP port
 * of the same number for as long as it lives, so that no other launcher picks it meanwhile.
 */
export async function reservePort(): Promise<number> {
  for (let tries = 0; tries < 200; tries++) {
    const port = randomInt(FIRST, LAST);
    const token = createSocket('udp4').unref();
    try {
      await once(token.bind(port, LOOPBACK), 'listening');
      await tryListening(LOOPBACK, port);
      return port;
    } catch {
      token.close();
    }
  }
  throw new SetupError(`Found no free port on ${LOOPBACK} between ${FIRST} and ${LAST}.`);
}

/** Throws what a server would meet there. */
export async function tryListening(host: string, port: number): Promise<void> {
  const server = createServer((socket) => socket.destroy()).listen(port, host);
  await once(server, 'listening');
  await once(server.close(), 'close');
}

export async function acceptsConnections(port: number): Promise<boolean> {
  const socket = connect(port, LOOPBACK);
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

export async function answersOk(url: string): Promise<boolean> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(10_000) });
    await response.arrayBuffer();
    return response.ok;
  } catch {
    return false;
  }
}
