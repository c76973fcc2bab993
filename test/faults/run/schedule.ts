import { setTimeout as sleep } from 'node:timers/promises';
import type { Daemon } from '#local-cluster';
import { type Cluster, LEASE_SECONDS, SESSION_SECONDS } from './cluster.js';
import type { Driver } from './driver.js';
import { MODEL_FAULTS, MODEL_TIMEOUT_SECONDS } from './model.js';
import type { Random } from './random.js';

export interface Fault {
  name: string;
  /** Resolves once it is healed. */
  strike(random: Random, signal: AbortSignal): Promise<void>;
}

/** Long enough that leases run out and consumers are thrown out of their groups. */
const PAUSE_MS = (Math.max(LEASE_SECONDS, SESSION_SECONDS) + 1) * 1000;

function faultsOf(replicas: readonly Daemon[]): Fault[] {
  const { name } = replicas[0]!;
  const oneOf = (random: Random) => random.shuffled(replicas)[0]!;
  return [
    {
      name: `kill ${name}`,
      async strike(random, signal) {
        const victim = oneOf(random);
        await victim.kill();
        await sleep(random.between(0, 1000));
        await revive(victim, signal);
      },
    },
    {
      name: `pause ${name}`,
      async strike(random) {
        const victim = oneOf(random);
        victim.pause();
        await sleep(PAUSE_MS + random.between(0, 2000));
        victim.resume();
      },
    },
  ];
}

/** As a supervisor would, since a service may refuse to start while a server is away. */
async function revive(daemon: Daemon, signal: AbortSignal) {
  for (const deadline = Date.now() + 120_000; ; await sleep(1000)) {
    try {
      return await daemon.start(signal);
    } catch (error) {
      if (signal.aborted || Date.now() > deadline) throw error;
    }
  }
}

/** Every fault once, in lanes that run side by side. No two lanes share a target. */
export function lanesOf({ servers, services, model }: Cluster, random: Random): Fault[][] {
  const names = random.shuffled([...new Set(services.daemons.map(({ name }) => name))]);
  const ofServices = (some: string[]) =>
    some.flatMap((wanted) => faultsOf(services.daemons.filter(({ name }) => name === wanted)));
  const ofModel = MODEL_FAULTS.map((fault) => ({
    name: `make the model ${fault}`,
    async strike() {
      model.fault = fault;
      // Counted from its first victim, since another fault may be holding the pipeline up.
      const before = model.calls[fault];
      for (let tries = 0; tries < 300 && model.calls[fault] === before; tries++) await sleep(100);
      await sleep(MODEL_TIMEOUT_SECONDS * 1000);
      model.fault = null;
    },
  }));
  return [
    servers.daemons.flatMap((server) => faultsOf([server])),
    ofServices(names.slice(0, 4)),
    ofServices(names.slice(4)),
    ofModel,
  ].map((lane) => random.shuffled(lane));
}

interface Options {
  rounds: number;
  random: Random;
  note: (news: string) => void;
  signal: AbortSignal;
}

/**
 * Runs rounds of faults, and more than `rounds` if the driver is still sending. A share of the
 * workload is released just before each fault, so that each meets work in flight on any machine.
 */
export async function runSchedule(
  cluster: Cluster,
  driver: Driver,
  { rounds, random, note, signal }: Options,
) {
  const struck: string[] = [];
  for (let round = 0; round < rounds || !driver.isDone; round++) {
    const lanes = lanesOf(cluster, random.fork(round));
    const planned = rounds * lanes.flat().length;
    let begun = struck.length;
    const run = async (lane: Fault[]) => {
      for (const { name, strike } of lane) {
        if (round >= rounds && driver.isDone) return;
        const own = random.fork(`${round} ${name}`);
        await sleep(own.between(500, 2500));
        driver.released = ++begun / planned;
        await sleep(own.between(200, 1000), undefined, { signal });
        note(name);
        await strike(own, signal);
        note(`healed: ${name}`);
        struck.push(name);
      }
    };
    await Promise.all(lanes.map(run));
    // What was released last needs a moment, which is no reason for another round.
    for (let tries = 0; tries < 100 && round + 1 >= rounds && !driver.isDone; tries++) {
      await sleep(100);
    }
  }
  return struck;
}
