import { Command, InvalidArgumentError } from 'commander';
import { SetupError } from '#settings';
import { launch } from './launch.js';

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be 1 or more.');
  return Number(text);
}

const { replicas } = new Command('npm run cluster --')
  .description('Runs Kafka, PostgreSQL, Elasticsearch and every service of Annals, on loopback.')
  .option('--replicas <count>', 'processes of each worker', wholeNumber, 1)
  .parse()
  .opts<{ replicas: number }>();

const stopping = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => {
    stopping.abort();
  });
}
// The terminal may be gone, and everything must still be stopped in order.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  await launch(replicas, stopping.signal);
} catch (error) {
  if (!stopping.signal.aborted) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`annals: ${error.message}`);
    process.exitCode = 1;
  }
}
