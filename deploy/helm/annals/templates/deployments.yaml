{{- $own := ternary (include "annals.fullname" .) "default" .Values.serviceAccount.create }}
{{- $account := .Values.serviceAccount.name | default $own }}
{{- range $name, $_ := .Values.services }}
{{- $it := include "annals.component" (list $ $name) | fromJson }}
{{- $context := dict "root" $ "it" $it }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "annals.metadata" $context | nindent 2 }}
  {{- with $it.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- if not $it.autoscaling.enabled }}
  replicas: {{ int $it.replicas }}
  {{- end }}
  revisionHistoryLimit: 5
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  selector:
    matchLabels: {{- toYaml $it.selector | nindent 6 }}
  template: {{- include "annals.pod" (set $context "account" $account) | nindent 4 }}
{{- end }}
