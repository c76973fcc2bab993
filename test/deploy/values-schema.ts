import { z } from 'zod';
import { SECRET_NAMES, settingsSchema, tidy } from './settings-schema.js';

const some = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape).partial();
const whole = (min: number, max?: number) => (max ? z.int().max(max) : z.int()).min(min);

const text = z.string();
const flag = z.boolean();
const word = z.string().regex(/^\S+$/);
const name = z.string().regex(/^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$/);
const url = z.string().regex(/^(https?:\/\/\S+)?$/);
const duration = z.string().regex(/^(\d+[smhd])+$/);
const port = whole(1, 65_535);
const strings = z.record(text, text);
/** Kubernetes' own structure, which the API server checks. */
const passedOn = z.looseObject({});

const Settings = z.unknown().meta({ $ref: '#/definitions/settings' });
const SecretKey = z.strictObject({ name: name.optional(), key: z.string().regex(/^[\w.-]+$/) });
const Quantities = z.record(
  z.string().regex(/^(cpu|memory|ephemeral-storage|hugepages-.+|.+\/.+)$/),
  z.union([z.number().min(0), z.string().regex(/^\d+(\.\d+)?(m|[kMGT]|[KMGT]i)?$/), z.null()]),
);
const Probe = some({
  initialDelaySeconds: whole(0),
  periodSeconds: whole(1),
  timeoutSeconds: whole(1),
  failureThreshold: whole(1),
}).meta({ id: 'probe' });

const pod = {
  settings: Settings,
  resources: some({ requests: Quantities, limits: Quantities }).meta({ id: 'resources' }),
  annotations: strings,
  podAnnotations: strings,
  podLabels: strings,
  nodeSelector: strings,
  tolerations: z.array(passedOn),
  affinity: passedOn,
  priorityClassName: name,
  podSecurityContext: passedOn,
  securityContext: passedOn,
  extraEnv: z.array(z.looseObject({ name: word })),
  extraVolumes: z.array(passedOn),
  extraVolumeMounts: z.array(passedOn),
};

const Spread = z.looseObject({
  topologyKey: word,
  maxSkew: whole(1),
  whenUnsatisfiable: z.enum(['DoNotSchedule', 'ScheduleAnyway']),
});

const service = (target: z.ZodRawShape) =>
  some({
    ...pod,
    replicas: whole(0, 1000),
    topologySpread: z.array(Spread),
    startupProbe: Probe,
    livenessProbe: Probe,
    readinessProbe: Probe,
    drainSeconds: whole(0, 300),
    stopSeconds: whole(1, 3600),
    disruptionBudget: some({
      enabled: flag,
      maxUnavailable: z.union([whole(0), z.string().regex(/^(100|\d\d?)%$/)]),
    }),
    autoscaling: some({
      enabled: flag,
      // Not 0: a worker with no replica takes no notices, so its backlog would never show.
      minReplicas: whole(1, 1000),
      maxReplicas: whole(1, 1000),
      behavior: passedOn,
      ...target,
    }),
  });

const Front = service({ targetCpu: whole(1, 1000) }).meta({ id: 'front' });
const Worker = service({ targetBacklog: whole(1, 100_000) }).meta({ id: 'worker' });

const Peers = z
  .array(
    some({ podSelector: passedOn, namespaceSelector: passedOn, ipBlock: passedOn }).meta({
      minProperties: 1,
    }),
  )
  .meta({ id: 'peers' });
const Ports = z.array(
  some({ port: z.union([port, word]), endPort: port, protocol: z.enum(['TCP', 'UDP', 'SCTP']) }),
);
const Egress = z.array(some({ to: Peers, ports: Ports })).meta({ id: 'egress' });

const Image = some({
  tag: z.string().regex(/^[\w.-]*$/),
  digest: z.string().regex(/^(sha256:[0-9a-f]{64})?$/),
  pullPolicy: z.enum(['Always', 'IfNotPresent', 'Never']),
  pullSecrets: z.array(name),
}).extend({ repository: word });

const Secrets = some(Object.fromEntries(SECRET_NAMES.map((each) => [each, SecretKey]))).extend({
  ANNALS_ADMIN_KEY: SecretKey,
  ANNALS_MASTER_KEY: SecretKey,
  DATABASE_URL: SecretKey,
});

export interface AlertRule {
  alert: string;
  expr: string;
}

function alertsSchema(rules: AlertRule[]) {
  const alert = { enabled: flag, for: duration, severity: word };
  const Plain = some(alert).meta({ id: 'alert' });
  const WithThreshold = some({ ...alert, threshold: z.number().min(0) }).meta({ id: 'threshold' });
  const schemaOf = (expr: string) => (/> [\d.]+$/.test(expr.trim()) ? WithThreshold : Plain);
  return some(Object.fromEntries(rules.map(({ alert, expr }) => [alert, schemaOf(expr)])));
}

const valuesOf = (rules: AlertRule[]) =>
  z.strictObject({
    global: passedOn.optional(),
    fullnameOverride: z.string().regex(/^([a-z]([-a-z0-9]*[a-z0-9])?)?$/),
    commonLabels: strings,
    image: Image,
    settings: z.unknown().meta({
      allOf: [{ $ref: '#/definitions/settings' }],
      required: ['KAFKA_BROKERS', 'ELASTICSEARCH_URL'],
      properties: { KAFKA_BROKERS: { minItems: 1 }, ELASTICSEARCH_URL: { minItems: 1 } },
    }),
    existingSecret: name.min(1),
    secrets: Secrets,
    serviceAccount: some({ create: flag, name, annotations: strings }),
    defaults: service({}),
    services: z.strictObject({
      gateway: Front,
      ingest: Front,
      extractor: Worker,
      verifier: Worker,
      classifier: Worker,
      projector: Worker,
      consolidator: Worker,
      retriever: Front,
    }),
    backlogScaler: some({
      kind: z.enum(['hpa', 'keda']),
      hpa: some({ metricName: word }),
      keda: some({
        prometheusUrl: url,
        pollingSeconds: whole(1),
        metadata: strings,
        authenticationRef: some({ name, kind: word }),
      }),
    }),
    migration: some({
      ...pod,
      enabled: flag,
      backoffLimit: whole(0),
      activeDeadlineSeconds: whole(1),
    }),
    service: some({
      type: z.enum(['ClusterIP', 'NodePort', 'LoadBalancer']),
      port,
      annotations: strings,
    }),
    ingress: some({
      enabled: flag,
      className: name,
      hosts: z.array(word),
      tls: z.array(some({ secretName: name, hosts: z.array(word) })),
      annotations: strings,
    }),
    networkPolicy: some({
      enabled: flag,
      clients: Peers,
      scrapers: Peers,
      egress: z.strictObject({
        dns: Egress,
        postgres: Egress,
        kafka: Egress,
        elasticsearch: Egress,
        languageModel: Egress,
        embeddingEndpoint: Egress,
        oidcIssuer: Egress,
        traces: Egress,
        extra: Egress,
      }),
    }),
    serviceMonitor: some({
      enabled: flag,
      labels: strings,
      interval: duration,
      scrapeTimeout: duration,
    }),
    prometheusRule: some({
      enabled: flag,
      labels: strings,
      alertLabels: strings,
      runbookUrl: url,
      alerts: alertsSchema(rules),
    }),
    dashboard: some({ enabled: flag, namespace: name, labels: strings, annotations: strings }),
  });

/** The chart's values.schema.json. */
export function valuesSchema(rules: AlertRule[]) {
  const schema = z.toJSONSchema(valuesOf(rules), { target: 'draft-7', override: tidy });
  return {
    $comment: 'Made from test/deploy/values-schema.ts by `npm run test:deploy -- --update`.',
    ...schema,
    definitions: Object.assign({ settings: settingsSchema() }, schema.definitions),
  };
}
