{{- range $name, $_ := .Values.services }}
{{- $it := include "annals.component" (list $ $name) | fromJson }}
{{- $context := dict "root" $ "it" $it }}
{{- $service := ternary $.Values.service (dict "type" "ClusterIP" "port" 7411) (eq $name "gateway") }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "annals.metadata" $context | nindent 2 }}
  {{- with $service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ $service.type }}
  selector: {{- toYaml $it.selector | nindent 4 }}
  ports:
    - { name: http, port: {{ int $service.port }}, targetPort: http, appProtocol: http }
{{- end }}
