const text = { type: 'string' };
const whole = { type: 'integer' };
const strings = { type: 'object', additionalProperties: text };
const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
const list = (items: object) => ({ type: 'array', items });
const fields = (properties: object) => ({ type: 'object', properties });

function definition(kind: string, apiVersion: string, spec: object) {
  const [group, name] = apiVersion.split('/');
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: fields({ spec: fields(spec) }) };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name, served: true, storage: true, schema }],
    },
  };
}

/** Stand-ins for the Prometheus Operator's and KEDA's definitions: the fields that the chart uses. */
export const CUSTOM_KINDS = [
  definition('ServiceMonitor', 'monitoring.coreos.com/v1', {
    selector: fields({ matchLabels: strings }),
    endpoints: list(
      fields({
        port: text,
        path: text,
        interval: text,
        scrapeTimeout: text,
        authorization: fields({ type: text, credentials: fields({ name: text, key: text }) }),
        relabelings: list(
          fields({ action: text, targetLabel: text, replacement: text, sourceLabels: list(text) }),
        ),
      }),
    ),
  }),
  definition('PrometheusRule', 'monitoring.coreos.com/v1', {
    groups: list(
      fields({
        name: text,
        rules: list(
          fields({ alert: text, expr: text, for: text, labels: strings, annotations: strings }),
        ),
      }),
    ),
  }),
  definition('ScaledObject', 'keda.sh/v1alpha1', {
    scaleTargetRef: fields({ name: text }),
    minReplicaCount: whole,
    maxReplicaCount: whole,
    pollingInterval: whole,
    advanced: fields({ horizontalPodAutoscalerConfig: fields({ behavior: open }) }),
    triggers: list(
      fields({ type: text, metricType: text, metadata: strings, authenticationRef: strings }),
    ),
  }),
];
