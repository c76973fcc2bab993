// Which of a platform's apps make memories that are ever used, and at what cost?
//   npm run example:analytics -- --brokers HOST:PORT [--topic NAME] [--by METADATA_KEY] [--json]
import { Command, Option } from 'commander';
import { AnalyticsEvent } from '#contracts';
import { readTopic } from './read-topic.js';
import { WorthReport } from './worth.js';

const { brokers, topic, by, json } = new Command('npm run example:analytics --')
  .addOption(new Option('--brokers <list>').env('KAFKA_BROKERS').makeOptionMandatory())
  .option('--topic <name>', 'the analytics topic, or a replay', 'annals.memories')
  .option('--by <key>', 'one of ANNALS_ANALYTICS_METADATA, to group by')
  .option('--json')
  .parse()
  .opts<{ brokers: string; topic: string; by?: string; json?: boolean }>();

const report = new WorthReport(by);
await readTopic(brokers.split(','), topic, (value) => {
  // A later release may add types of event, which a reader passes over.
  const { data: event } = AnalyticsEvent.safeParse(JSON.parse(value));
  if (event) report.add(event);
});
if (json) console.log(JSON.stringify(report.rows()));
else console.table(report.rows());
