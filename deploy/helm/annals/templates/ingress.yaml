{{- if .Values.ingress.enabled }}
{{- $it := include "annals.component" (list . "gateway") | fromJson }}
{{- $seconds := include "annals.longestRequestSeconds" $it.settings }}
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
