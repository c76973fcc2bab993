# Three values have no default: image.repository, settings.KAFKA_BROKERS and
# settings.ELASTICSEARCH_URL. docs/kubernetes.md explains the rest.

fullnameOverride: ''
commonLabels: {}

image:
  # No image is published. Build deploy/Dockerfile and push it to a registry of yours.
  # repository: registry.example.com/annals
  tag: '' # the chart's appVersion
  digest: '' # in place of the tag
  pullPolicy: IfNotPresent
  pullSecrets: [] # names

# Annals' settings (docs/settings.md), with numbers, booleans and lists as YAML has them.
settings:
  # KAFKA_BROKERS: [kafka-0.kafka:9092, kafka-1.kafka:9092]
  # ELASTICSEARCH_URL: [https://elasticsearch:9200]
  ANNALS_HOST: 0.0.0.0 # '::' where pods have IPv6 addresses
  # Left to itself, Annals counts the node's cores and not the pod's.
  ANNALS_EMBEDDING_WORKERS: 1

# The chart makes no Secret. Each entry of `secrets` is a key of this one, or of the one that it
# names, and goes only to the services that use it.
existingSecret: annals
secrets:
  ANNALS_ADMIN_KEY: { key: admin-key }
  ANNALS_MASTER_KEY: { key: master-key }
  DATABASE_URL: { key: database-url }
  # KAFKA_PASSWORD: { name: annals-kafka-user, key: password }
  # Also: KAFKA_USERNAME, ELASTICSEARCH_API_KEY, ELASTICSEARCH_USERNAME, ELASTICSEARCH_PASSWORD,
  #   OPENAI_API_KEY, ANNALS_EMBEDDING_API_KEY, OTEL_EXPORTER_OTLP_HEADERS, ANNALS_METRICS_KEY,
  #   ANNALS_PREVIOUS_MASTER_KEY
  # Mounted as files: KAFKA_CA_FILE, KAFKA_CERT_FILE, KAFKA_KEY_FILE, ELASTICSEARCH_CA_FILE,
  #   NODE_EXTRA_CA_CERTS

serviceAccount:
  create: true
  name: ''
  annotations: {}

# For every service and the migration. `services.NAME` and `migration` override any of it.
defaults:
  replicas: 2
  settings: {}
  resources:
    requests: { cpu: 250m, memory: 384Mi }
    limits: { memory: 1Gi }
  annotations: {} # of the Deployment
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ''
  # The chart adds each one's selector.
  topologySpread:
    - { topologyKey: topology.kubernetes.io/zone, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway }
    - { topologyKey: kubernetes.io/hostname, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway }
  podSecurityContext:
    runAsNonRoot: true
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 1000
    seccompProfile: { type: RuntimeDefault }
  securityContext:
    allowPrivilegeEscalation: false
    readOnlyRootFilesystem: true
    capabilities: { drop: [ALL] }
  startupProbe: { periodSeconds: 2, timeoutSeconds: 2, failureThreshold: 150 }
  livenessProbe: { periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 6 }
  readinessProbe: { periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 3 }
  # How long a pod that is stopping still takes requests, while its address is withdrawn.
  drainSeconds: 5
  # From then until it is killed. A service gives itself 25 seconds.
  stopSeconds: 30
  disruptionBudget: { enabled: true, maxUnavailable: 1 }
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 8
    behavior:
      scaleDown: { stabilizationWindowSeconds: 300 }
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []

# targetCpu is a percentage of the request. targetBacklog is due profiles for each replica.
services:
  gateway:
    resources:
      requests: { memory: 256Mi }
    autoscaling: { targetCpu: 70 }
  ingest:
    autoscaling: { targetCpu: 70 }
  extractor:
    autoscaling: { targetBacklog: 20 }
  verifier:
    autoscaling: { targetBacklog: 20 }
  classifier:
    autoscaling: { targetBacklog: 20 }
  projector:
    resources:
      requests: { cpu: 1, memory: 768Mi }
      limits: { memory: 2Gi }
    autoscaling: { targetBacklog: 20 }
  retriever:
    resources:
      requests: { cpu: 1, memory: 768Mi }
      limits: { memory: 2Gi }
    autoscaling: { targetCpu: 70 }
  consolidator:
    autoscaling: { targetBacklog: 20 }

# How the workers' autoscalers learn the backlog.
backlogScaler:
  kind: hpa # or keda
  hpa:
    # An external metric that your adapter makes: docs/kubernetes.md has its rule.
    metricName: annals_stage_backlog
  keda:
    # prometheusUrl: http://prometheus-operated.monitoring:9090
    pollingSeconds: 15
    metadata: {} # more for the trigger, such as authModes
    authenticationRef: {}

# `annals migrate`, as a hook before each install and upgrade.
migration:
  enabled: true
  backoffLimit: 3
  activeDeadlineSeconds: 900

# The gateway's Service.
service:
  type: ClusterIP
  port: 7411
  annotations: {}

ingress:
  enabled: false
  className: ''
  hosts: []
  tls: []
  # Added to ingress-nginx's for the body size and timeouts, which follow the settings.
  annotations: {}

networkPolicy:
  enabled: false
  # Peers that may reach the gateway. Add your ingress controller.
  clients:
    - podSelector: {}
  # Peers that may reach every service, for /metrics.
  scrapers:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: monitoring }
  # Egress rules, each given only to the services that use it. Narrow them with `to`.
  egress:
    dns:
      - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    postgres:
      - ports: [{ port: 5432 }]
    kafka:
      - ports: [{ port: 9092, endPort: 9096 }]
    elasticsearch:
      - ports: [{ port: 9200 }]
    languageModel:
      - ports: [{ port: 443 }]
    embeddingEndpoint:
      - ports: [{ port: 443 }]
    oidcIssuer:
      - ports: [{ port: 443 }]
    traces:
      - ports: [{ port: 4318 }]
    extra: [] # for every pod

serviceMonitor:
  enabled: false
  labels: {}
  interval: 30s
  scrapeTimeout: 10s

prometheusRule:
  enabled: false
  labels: {}
  alertLabels: {}
  runbookUrl: '' # where you keep docs/monitoring.md
  alerts: {}
  #   AnnalsBacklog: { threshold: 5000, for: 30m, severity: critical }
  #   AnnalsVerifierDropsMost: { enabled: false }

dashboard:
  enabled: false
  namespace: '' # the release's
  labels: { grafana_dashboard: '1' }
  annotations: {}
