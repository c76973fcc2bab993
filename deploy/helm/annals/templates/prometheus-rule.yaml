{{- if .Values.prometheusRule.enabled }}
{{- $values := .Values.prometheusRule }}
{{- $file := .Files.Get "files/alerts.yaml" | fromYaml }}
{{- range $group := $file.groups }}
  {{- $kept := list }}
  {{- range $rule := $group.rules }}
    {{- $own := get $values.alerts $rule.alert | default dict }}
    {{- $expression := trim $rule.expr | replace `job="annals"` (include "annals.series" $) }}
    {{- if hasKey $own "threshold" }}
      {{- $expression = regexReplaceAll `> [\d.]+$` $expression (printf "> %s" (toJson $own.threshold)) }}
    {{- end }}
    {{- $_ := mergeOverwrite $rule (dict "expr" $expression) (pick $own "for") }}
    {{- $_ := mergeOverwrite $rule.labels $values.alertLabels (pick $own "severity") }}
    {{- with $values.runbookUrl }}
      {{- $_ := set $rule.annotations "runbook_url" (printf "%s#%s" . (lower $rule.alert)) }}
    {{- end }}
    {{- if dig "enabled" true $own }}{{ $kept = append $kept $rule }}{{ end }}
  {{- end }}
  {{- $_ := set $group "rules" $kept }}
{{- end }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "annals.fullname" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "annals.labels" . | fromYaml) $values.labels | toYaml | nindent 4 }}
spec: {{- toYaml $file | nindent 2 }}
{{- end }}
