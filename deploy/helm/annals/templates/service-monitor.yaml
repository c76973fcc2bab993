{{- if .Values.serviceMonitor.enabled }}
{{- $key := .Values.secrets.ANNALS_METRICS_KEY | default .Values.secrets.ANNALS_ADMIN_KEY }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "annals.fullname" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "annals.labels" . | fromYaml) .Values.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "annals.selector" . | nindent 6 }}
  endpoints:
    - port: http
      path: /metrics
      interval: {{ .Values.serviceMonitor.interval }}
      scrapeTimeout: {{ .Values.serviceMonitor.scrapeTimeout }}
      authorization:
        type: Bearer
        credentials:
          name: {{ $key.name | default .Values.existingSecret | quote }}
          key: {{ quote $key.key }}
      {{- /* The rules, the dashboard and the autoscalers go by these two labels. */}}
      relabelings:
        - action: replace
          targetLabel: job
          replacement: {{ include "annals.fullname" . }}
        - action: replace
          targetLabel: component
          sourceLabels: [__meta_kubernetes_service_label_app_kubernetes_io_component]
{{- end }}
