{{- $scaler := .Values.backlogScaler }}
{{- range $name, $_ := .Values.services }}
{{- $it := include "annals.component" (list $ $name) | fromJson }}
{{- $context := dict "root" $ "it" $it }}
{{- $scaling := $it.autoscaling }}
{{- if and $scaling.enabled $it.stages (eq $scaler.kind "keda") }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "annals.metadata" $context | nindent 2 }}
spec:
  scaleTargetRef: { name: {{ $it.fullname }} }
  minReplicaCount: {{ int $scaling.minReplicas }}
  maxReplicaCount: {{ int $scaling.maxReplicas }}
  pollingInterval: {{ int $scaler.keda.pollingSeconds }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior: {{- toYaml $scaling.behavior | nindent 8 }}
  triggers:
    - type: prometheus
      metricType: AverageValue
      {{- /* Every replica reports the whole backlog, so a sum over them would feed on itself. */}}
      {{- $query := printf "sum(max by (stage) (annals_due_profiles{%s,stage=~%q}))" (include "annals.series" $) (join "|" $it.stages) }}
      {{- $own := dict "serverAddress" $scaler.keda.prometheusUrl "query" $query "threshold" (toJson $scaling.targetBacklog) "ignoreNullValues" "false" }}
      metadata: {{- mergeOverwrite $own $scaler.keda.metadata | toYaml | nindent 8 }}
      {{- with $scaler.keda.authenticationRef }}
      authenticationRef: {{- toYaml . | nindent 8 }}
      {{- end }}
{{- else if $scaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "annals.metadata" $context | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ $it.fullname }} }
  minReplicas: {{ int $scaling.minReplicas }}
  maxReplicas: {{ int $scaling.maxReplicas }}
  behavior: {{- toYaml $scaling.behavior | nindent 4 }}
  metrics:
    {{- if $it.stages }}
    - type: External
      external:
        metric:
          name: {{ $scaler.hpa.metricName | quote }}
          selector:
            matchLabels: { job: {{ include "annals.fullname" $ | quote }} }
            matchExpressions:
              - { key: stage, operator: In, values: {{ toJson $it.stages }} }
        target: { type: AverageValue, averageValue: {{ toJson $scaling.targetBacklog | quote }} }
    {{- else }}
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ int $scaling.targetCpu }} }
    {{- end }}
{{- end }}
{{- end }}
