{{- if .Values.dashboard.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "annals.fullname" . }}-dashboard
  namespace: {{ .Values.dashboard.namespace | default .Release.Namespace | quote }}
  labels: {{- merge (include "annals.labels" . | fromYaml) .Values.dashboard.labels | toYaml | nindent 4 }}
  {{- with .Values.dashboard.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  annals.json: {{ .Files.Get "files/dashboard.json" | toJson }}
{{- end }}
