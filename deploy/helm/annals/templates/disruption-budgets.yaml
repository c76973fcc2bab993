{{- range $name, $_ := .Values.services }}
{{- $it := include "annals.component" (list $ $name) | fromJson }}
{{- $context := dict "root" $ "it" $it }}
{{- if $it.disruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "annals.metadata" $context | nindent 2 }}
spec:
  maxUnavailable: {{ toJson $it.disruptionBudget.maxUnavailable }}
  {{- /* With the database down no pod is ready, and none could otherwise be drained. */}}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- toYaml $it.selector | nindent 6 }}
{{- end }}
{{- end }}
