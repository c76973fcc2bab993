# The least that the chart needs, beside a Secret named annals.
image:
  repository: registry.example.com/annals

settings:
  KAFKA_BROKERS: ['kafka.data:9092']
  ELASTICSEARCH_URL: ['http://elasticsearch.data:9200']
