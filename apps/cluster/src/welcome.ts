import type { Servers, Services } from '#local-cluster';
import { type Settings, VERSION } from '#settings';
import type { ClusterFolder } from './cluster-folder.js';

export function welcome(
  settings: Settings,
  folder: ClusterFolder,
  { postgres, kafka, elasticsearch }: Servers,
  { url, daemons }: Services,
): string {
  const ownKey = `${folder.masterKeyFile} (back it up, for nothing opens without it)`;
  const key = settings.ANNALS_ADMIN_KEY === undefined ? '' : ' ANNALS_API_KEY=$ANNALS_ADMIN_KEY';
  return `Annals ${VERSION}, as a cluster of ${daemons.length} processes, is listening on ${url}

  PostgreSQL     ${postgres ? new URL(postgres.url).host : 'at DATABASE_URL'}
  Kafka          ${kafka?.brokers.join(',') ?? 'at KAFKA_BROKERS'}
  Elasticsearch  ${elasticsearch?.url ?? 'at ELASTICSEARCH_URL'}
  Addresses      ${folder.addressFile}
  Master key     ${settings.ANNALS_MASTER_KEY === undefined ? ownKey : 'ANNALS_MASTER_KEY'}

Try:
  export ANNALS_URL=${url}${key}
  npx annals remember "I live in Turin."
  npx annals recall "Where do I live?"

The console is at ${url}/
Ctrl-C stops all of it.`;
}
