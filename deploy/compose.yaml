# The whole cluster on one machine, with one replica of each part. See docs/kubernetes.md#compose.
name: annals

x-everyone: &everyone
  ANNALS_ADMIN_KEY: ${ANNALS_ADMIN_KEY:?make one with openssl rand -hex 32}
  ANNALS_LOG_LEVEL:
  OTEL_EXPORTER_OTLP_ENDPOINT:

x-environment: &environment
  <<: *everyone
  ANNALS_MASTER_KEY: ${ANNALS_MASTER_KEY:?make one with openssl rand -base64 32, and keep it}
  DATABASE_URL: postgres://annals:${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}@postgres/annals
  KAFKA_BROKERS: kafka:19092
  ELASTICSEARCH_URL: http://elasticsearch:9200
  ANNALS_INDEX_SHARDS: 1
  ANNALS_INDEX_REPLICAS: 0
  # Passed on if they are set.
  ANNALS_LLM_MODEL:
  OPENAI_BASE_URL:
  OPENAI_API_KEY:
  ANNALS_INBOUND_TOPICS:

x-container: &container
  image: annals:local
  pull_policy: never
  environment: *environment
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-service: &service
  <<: *container
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }
    elasticsearch: { condition: service_healthy }
  healthcheck:
    test:
      - CMD
      - node
      - --eval
      - fetch('http://127.0.0.1:7411/readyz').then(({ ok }) => process.exit(Number(!ok)))
    interval: 10s
    timeout: 10s
    start_period: 2m

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: annals
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      # By TCP: the first start runs a passing server that listens on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=annals]
      interval: 5s
      start_period: 1m

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:${KAFKA_PORT:-9092}
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    ports: ['127.0.0.1:${KAFKA_PORT:-9092}:9092']
    volumes: ['kafka:/var/lib/kafka/data']
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, 'kafka:19092', --list]
      interval: 20s
      timeout: 20s
      start_period: 2m

  elasticsearch:
    image: elasticsearch:9.4.3
    restart: unless-stopped
    environment:
      discovery.type: single-node
      xpack.security.enabled: 'false'
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: ['elasticsearch:/usr/share/elasticsearch/data']
    healthcheck:
      test: [CMD, curl, --fail, 'http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow']
      interval: 10s
      start_period: 3m

  # It builds the image that the others run.
  migrate:
    <<: *container
    build: { context: .., dockerfile: deploy/Dockerfile }
    pull_policy: build
    command: [annals, migrate]
    depends_on:
      postgres: { condition: service_healthy }
      kafka: { condition: service_healthy }

  gateway:
    <<: *service
    command: [node, dist/apps/gateway/src/main.js]
    environment:
      <<: *everyone
      ANNALS_URL: http://127.0.0.1:7411 # for the `annals` command, run in this container
      ANNALS_INGEST_URL: http://ingest:7411
      ANNALS_RETRIEVER_URL: http://retriever:7411
      ANNALS_PROJECTOR_URL: http://projector:7411
    ports: ['127.0.0.1:${ANNALS_PORT:-7411}:7411']
    depends_on:
      ingest: { condition: service_healthy }
      retriever: { condition: service_healthy }
      projector: { condition: service_healthy }

  ingest: { <<: *service, command: [node, dist/apps/ingest/src/main.js] }
  extractor: { <<: *service, command: [node, dist/apps/extractor/src/main.js] }
  verifier: { <<: *service, command: [node, dist/apps/verifier/src/main.js] }
  classifier: { <<: *service, command: [node, dist/apps/classifier/src/main.js] }
  projector: { <<: *service, command: [node, dist/apps/projector/src/main.js] }
  retriever: { <<: *service, command: [node, dist/apps/retriever/src/main.js] }
  consolidator: { <<: *service, command: [node, dist/apps/consolidator/src/main.js] }

volumes:
  postgres:
  kafka:
  elasticsearch:
