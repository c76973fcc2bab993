# Prometheus rules, for a scrape job named annals. The chart puts its own job and namespace in.
# A gauge of the whole store is the same on every replica, so it is taken by max and never summed.
# An alert's threshold is the last thing in its expression, where the chart can replace it.
groups:
  - name: annals.availability
    rules:
      - alert: AnnalsNotScraped
        expr: absent(up{job="annals"})
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: Prometheus has no Annals target, so no other alert can fire.

      # By what was there before, since a service with no pods has no target to be down.
      - alert: AnnalsServiceDown
        expr: |
          group by (namespace, job, component) (last_over_time(up{job="annals"}[1d]))
          unless group by (namespace, job, component) (up{job="annals"} == 1)
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: No replica of {{ $labels.component }} answers.

      - alert: AnnalsTargetDown
        expr: up{job="annals"} == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.instance }}, a replica of {{ $labels.component }}, does not answer.'

      - alert: AnnalsRequestErrors
        expr: |
          sum by (namespace, job, component) (rate(annals_http_request_seconds_count{job="annals",route!~"/(livez|readyz|healthz|metrics)",status=~"5.."}[5m]))
          / sum by (namespace, job, component) (rate(annals_http_request_seconds_count{job="annals",route!~"/(livez|readyz|healthz|metrics)"}[5m]))
          > 0.05
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.component }} fails {{ $value | humanizePercentage }} of its requests.'

      - alert: AnnalsDatabaseUnreachable
        expr: |
          sum by (namespace, job) (rate(annals_http_request_seconds_count{job="annals",component!="gateway",route="/readyz",status="503"}[5m]))
          / sum by (namespace, job) (rate(annals_http_request_seconds_count{job="annals",component!="gateway",route="/readyz"}[5m]))
          > 0.5
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: '{{ $value | humanizePercentage }} of readiness checks find no database.'

  - name: annals.pipeline
    rules:
      - alert: AnnalsBacklog
        expr: max by (namespace, job, stage) (annals_due_profiles{job="annals"}) > 1000
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value }} profiles wait for the {{ $labels.stage }}.'

      - alert: AnnalsIngestionStuck
        expr: max by (namespace, job) (annals_oldest_pending_seconds{job="annals"}) > 900
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: An ingestion has been pending for {{ $value | humanizeDuration }}.

      - alert: AnnalsParkedWork
        expr: max by (namespace, job) (annals_failed_work{job="annals"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value }} pieces of work await a retry.'

      - alert: AnnalsStepsFailing
        expr: |
          sum by (namespace, job, stage) (rate(annals_stage_step_seconds_count{job="annals",outcome=~"failed|parked"}[5m]))
          / sum by (namespace, job, stage) (rate(annals_stage_step_seconds_count{job="annals"}[5m]))
          > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.stage }} fails {{ $value | humanizePercentage }} of its steps.

      - alert: AnnalsOutboxBacklog
        expr: max by (namespace, job) (annals_outbox_rows{job="annals"}) > 1000
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $value }} commits have not reached Kafka.'

      - alert: AnnalsConsumerLag
        expr: max by (namespace, job, topic) (annals_consumer_lag_records{job="annals"}) > 10000
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value }} records of {{ $labels.topic }} have not been taken.'

      # A counter may appear with its first count, which increase() does not see.
      - alert: AnnalsRecordsRejected
        expr: |
          sum by (namespace, job) (
            (
              annals_inbound_records_total{job="annals",outcome="rejected"}
              unless annals_inbound_records_total{job="annals",outcome="rejected"} offset 15m
            )
            or increase(annals_inbound_records_total{job="annals",outcome="rejected"}[15m])
          ) > 0
        labels: { severity: warning }
        annotations:
          summary: About {{ $value | printf "%.0f" }} inbound records were rejected in 15 minutes.

      # Among at least 100 verdicts: the others are no sample.
      - alert: AnnalsVerifierDropsMost
        expr: |
          sum by (namespace, job) (increase(annals_verdicts_total{job="annals",outcome="drop"}[30m]))
          / (sum by (namespace, job) (increase(annals_verdicts_total{job="annals"}[30m])) >= 100)
          > 0.5
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The verifier drops {{ $value | humanizePercentage }} of candidates.

  - name: annals.models
    rules:
      - alert: AnnalsModelErrors
        expr: |
          sum by (namespace, job, model) (rate(annals_model_call_seconds_count{job="annals",outcome!="ok"}[5m]))
          / sum by (namespace, job, model) (rate(annals_model_call_seconds_count{job="annals"}[5m]))
          > 0.2
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanizePercentage }} of the calls to {{ $labels.model }} fail.'

      - alert: AnnalsModelTokens
        expr: |
          sum by (namespace, job, model) (increase(annals_model_tokens_total{job="annals"}[1h]))
          > 10000000
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.model }} took {{ $value | humanize }} tokens in an hour.'

      # The other services load no embedding model. One process that runs them all has no component.
      - alert: AnnalsEmbedderDown
        expr: |
          min by (namespace, job, component) (annals_embedder_ready{job="annals",component=~"projector|retriever|"})
          == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: A replica of {{ $labels.component }} has no embedding model.

  - name: annals.recall
    rules:
      # The projector mends what it finds, so this fires only when it keeps finding more.
      - alert: AnnalsIndexDrift
        expr: max by (namespace, job) (max_over_time(annals_index_drift_documents{job="annals"}[15m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The index keeps differing from the store, by up to {{ $value }} documents a sample.

      - alert: AnnalsRecallSlow
        expr: |
          histogram_quantile(0.95, sum by (namespace, job, channel, le) (rate(annals_recall_channel_seconds_bucket{job="annals"}[5m])))
          > 0.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One search in 20 of the {{ $labels.channel }} channel takes over {{ $value | humanizeDuration }}.

      - alert: AnnalsRecallDegraded
        expr: |
          sum by (namespace, job, part) (rate(annals_recall_degraded_total{job="annals"}[5m]))
          / on (namespace, job) group_left ()
          sum by (namespace, job) (rate(annals_http_request_seconds_count{job="annals",component!="gateway",route=~".*/(recall|context)"}[5m]))
          > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanizePercentage }} of recalls go without their {{ $labels.part }} part.'
