{{/* Short enough for the longest name made from it, KEDA's keda-hpa-NAME-classifier. A longer suffix is cut. */}}
{{- define "annals.fullname" -}}
{{- $name := ternary .Release.Name (printf "%s-annals" .Release.Name) (contains "annals" .Release.Name) -}}
{{- $name = .Values.fullnameOverride | default $name | replace "." "-" -}}
{{- if gt (len $name) 43 -}}
{{- $name = printf "%s-%s" (trunc 36 $name) (sha256sum $name | trunc 6) -}}
{{- end -}}
{{- $name -}}
{{- end }}

{{- define "annals.selector" -}}
app.kubernetes.io/name: annals
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "annals.labels" -}}
{{- $own := include "annals.selector" . | fromYaml -}}
{{- $_ := set $own "app.kubernetes.io/version" .Chart.AppVersion -}}
{{- $_ := set $own "app.kubernetes.io/managed-by" .Release.Service -}}
{{- $_ := set $own "helm.sh/chart" (printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_") -}}
{{- merge $own .Values.commonLabels | toYaml -}}
{{- end }}

{{/* Picks this release's series, by the labels that its ServiceMonitor gives them. */}}
{{- define "annals.series" -}}
job="{{ include "annals.fullname" . }}",namespace="{{ .Release.Namespace }}"
{{- end }}

{{- define "annals.image" -}}
{{- with .Values.image -}}
{{- if .digest }}{{ .repository }}@{{ .digest }}{{ else }}{{ .repository }}:{{ .tag | default $.Chart.AppVersion }}{{ end -}}
{{- end -}}
{{- end }}
