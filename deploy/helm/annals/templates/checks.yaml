{{- /* Values that are each valid but do not go together, which the schema cannot say. */}}
{{- $secrets := .Values.secrets }}
{{- if and .Values.ingress.enabled (not .Values.ingress.hosts) }}
  {{- fail "ingress.hosts: name at least one" }}
{{- end }}
{{- if ne (empty $secrets.KAFKA_CERT_FILE) (empty $secrets.KAFKA_KEY_FILE) }}
  {{- fail "secrets: KAFKA_CERT_FILE and KAFKA_KEY_FILE go together" }}
{{- end }}
{{- range $name, $_ := .Values.services }}
  {{- $it := include "annals.component" (list $ $name) | fromJson }}
  {{- $given := merge dict $it.settings $secrets }}
  {{- if has (pick $given "KAFKA_SASL_MECHANISM" "KAFKA_USERNAME" "KAFKA_PASSWORD" | len) (list 1 2) }}
    {{- fail "settings.KAFKA_SASL_MECHANISM, KAFKA_USERNAME and secrets.KAFKA_PASSWORD go together" }}
  {{- end }}
  {{- if ne (empty $given.ELASTICSEARCH_USERNAME) (empty $given.ELASTICSEARCH_PASSWORD) }}
    {{- fail "ELASTICSEARCH_USERNAME and secrets.ELASTICSEARCH_PASSWORD go together" }}
  {{- end }}
  {{- if and (has "languageModel" $it.uses) (not (or $given.OPENAI_BASE_URL $given.OPENAI_API_KEY)) }}
    {{- fail "settings: a language model needs OPENAI_BASE_URL or secrets.OPENAI_API_KEY" }}
  {{- end }}
  {{- if and $given.ANNALS_EMBEDDING_BASE_URL (not $given.ANNALS_EMBEDDING_MODEL) }}
    {{- fail "settings.ANNALS_EMBEDDING_BASE_URL: name its model with ANNALS_EMBEDDING_MODEL" }}
  {{- end }}
  {{- range $it.extraEnv }}
    {{- if regexMatch "^(ANNALS|KAFKA|ELASTICSEARCH|OPENAI|DATABASE)_" .name }}
      {{- fail (printf "extraEnv: give %s in settings or secrets, where it is checked" .name) }}
    {{- end }}
  {{- end }}
  {{- if $it.autoscaling.enabled }}
    {{- if gt (int $it.autoscaling.minReplicas) (int $it.autoscaling.maxReplicas) }}
      {{- fail (printf "services.%s.autoscaling: minReplicas is above maxReplicas" $name) }}
    {{- end }}
    {{- if and $it.stages (eq $.Values.backlogScaler.kind "keda") (not $.Values.backlogScaler.keda.prometheusUrl) }}
      {{- fail "backlogScaler.keda.prometheusUrl: say where KEDA finds Prometheus" }}
    {{- end }}
  {{- end }}
{{- end }}
