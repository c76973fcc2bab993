import { Command } from 'commander';
import { readSettings } from '#settings';

export const migrateCommand: Command = new Command('migrate')
  .description("bring the tables up to date, and make Kafka's missing topics")
  .action(async () => {
    const { migrate } = await import('../server/set-up.js');
    console.log(await migrate(readSettings(process.env)));
  });

export const fetchModelCommand: Command = new Command('fetch-model')
  .description('download the local models into ANNALS_MODEL_DIR, and try them')
  .action(async () => {
    const { fetchModel } = await import('../server/set-up.js');
    console.log(await fetchModel(readSettings(process.env)));
  });
