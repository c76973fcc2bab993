# Everything on: TLS and logins, a language model, autoscaling, network policies and monitoring.
commonLabels: { team: agents }

image:
  repository: registry.example.com/annals
  pullSecrets: [registry]

settings:
  KAFKA_BROKERS: ['kafka-0.data:9093', 'kafka-1.data:9093', 'kafka-2.data:9093']
  KAFKA_TLS: true
  KAFKA_SASL_MECHANISM: scram-sha-512
  KAFKA_USERNAME: annals
  ANNALS_TOPIC_REPLICAS: 3
  ANNALS_INBOUND_TOPICS:
    - topic: support.chats
      namespaces: [default]
      mapping:
        profile: /value/customerId
        messages: /value/turns
  ELASTICSEARCH_URL: ['https://elasticsearch.data:9200']
  ANNALS_LLM_MODEL: your-model
  ANNALS_MAX_REQUEST_BYTES: 33554432
  OTEL_EXPORTER_OTLP_ENDPOINT: http://collector.monitoring:4318

secrets:
  DATABASE_URL: { name: annals-postgres, key: uri }
  KAFKA_PASSWORD: { name: annals-kafka, key: password }
  KAFKA_CA_FILE: { name: kafka-ca, key: ca.crt }
  ELASTICSEARCH_API_KEY: { key: elasticsearch-key }
  ELASTICSEARCH_CA_FILE: { name: elasticsearch-ca, key: ca.crt }
  OPENAI_API_KEY: { key: model-key }
  NODE_EXTRA_CA_CERTS: { name: company-ca, key: ca.crt }

defaults:
  autoscaling: { enabled: true }

services:
  projector:
    settings: { ANNALS_EMBEDDING_WORKERS: 2 }
    resources:
      requests: { cpu: 2, memory: 1Gi }
    autoscaling: { maxReplicas: 12 }

backlogScaler:
  kind: keda
  keda:
    prometheusUrl: http://prometheus-operated.monitoring:9090

ingress:
  enabled: true
  className: nginx
  hosts: [annals.example.com]
  tls:
    - { secretName: annals-tls, hosts: [annals.example.com] }

networkPolicy:
  enabled: true
  clients:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: ingress-nginx }
  egress:
    postgres:
      - to: [{ ipBlock: { cidr: 10.20.0.0/24 } }]
        ports: [{ port: 5432 }]
    kafka:
      - to: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: data } } }]
        ports: [{ port: 9093 }]
    elasticsearch:
      - to: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: data } } }]
        ports: [{ port: 9200 }]

serviceMonitor:
  enabled: true
  labels: { release: kube-prometheus-stack }

prometheusRule:
  enabled: true
  labels: { release: kube-prometheus-stack }
  alertLabels: { team: agents }
  runbookUrl: https://git.example.com/annals/blob/main/docs/monitoring.md
  alerts:
    AnnalsBacklog: { threshold: 5000, for: 30m, severity: critical }
    AnnalsVerifierDropsMost: { enabled: false }

dashboard:
  enabled: true
