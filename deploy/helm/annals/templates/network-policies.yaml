{{- if .Values.networkPolicy.enabled }}
{{- range $name, $_ := .Values.services }}
{{- $it := include "annals.component" (list $ $name) | fromJson }}
{{- $context := dict "root" $ "it" $it }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "annals.metadata" $context | nindent 2 }}
spec: {{- include "annals.networkPolicy" $context | nindent 2 }}
{{- end }}
{{- end }}
