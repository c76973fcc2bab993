{{- if .Values.ingress.enabled }}
{{- $it := include "annals.component" (list . "gateway") | fromJson }}
{{- /* A request may wait for its ingestion, or for a model's answer. The defaults are Annals' own. */}}
{{- $wait := dig "ANNALS_WAIT_SECONDS" 60 .Values.settings }}
{{- $answer := dig "ANNALS_LLM_TIMEOUT_SECONDS" 120 .Values.settings }}
{{- $seconds := add 20 (max $wait $answer) | toString }}
{{- $limits := dict
  "nginx.ingress.kubernetes.io/proxy-body-size" (dig "ANNALS_MAX_REQUEST_BYTES" 16777216 $it.settings | toJson)
  "nginx.ingress.kubernetes.io/proxy-read-timeout" $seconds
  "nginx.ingress.kubernetes.io/proxy-send-timeout" $seconds
}}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "annals.metadata" (dict "root" . "it" $it) | nindent 2 }}
  annotations: {{- mergeOverwrite $limits .Values.ingress.annotations | toYaml | nindent 4 }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tls }}
  tls: {{- toYaml . | nindent 4 }}
  {{- end }}
  rules:
    {{- range .Values.ingress.hosts }}
    - host: {{ quote . }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ $it.fullname }}, port: { name: http } }
    {{- end }}
{{- end }}
