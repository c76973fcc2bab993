{{/* The secrets that a component gets: variable → { name, key, isFile }. */}}
{{- define "annals.secrets" -}}
{{- $uses := .it.uses -}}
{{- $settings := .it.settings -}}
{{- $all := .root.Values.secrets -}}

{{/* An embedding endpoint with no key of its own takes the language model's, at the same origin. */}}
{{- $sharesKey := false -}}
{{- if and (has "embeddingEndpoint" $uses) (not $all.ANNALS_EMBEDDING_API_KEY) -}}
  {{- $chat := urlParse ($settings.OPENAI_BASE_URL | default "https://api.openai.com") -}}
  {{- $sharesKey = eq $chat.host (urlParse $settings.ANNALS_EMBEDDING_BASE_URL).host -}}
{{- end -}}

{{- $isNeeded := dict
  "^ANNALS_(ADMIN|METRICS)_KEY$" (ne .it.name "migrate")
  "^(ANNALS_(PREVIOUS_)?MASTER_KEY|DATABASE_URL)$" (has "postgres" $uses)
  "^KAFKA_" (has "kafka" $uses)
  "^ELASTICSEARCH_" (has "elasticsearch" $uses)
  "^OPENAI_" (or (has "languageModel" $uses) $sharesKey)
  "^ANNALS_EMBEDDING_" (has "embeddingEndpoint" $uses)
  "^OTEL_" (has "traces" $uses)
  "^NODE_" true
-}}
{{- $given := dict -}}
{{- range $variable, $source := $all -}}
  {{- range $pattern, $needed := $isNeeded -}}
    {{- if and $needed (regexMatch $pattern $variable) -}}
      {{- $_ := set $given $variable (dict
        "name" ($source.name | default $.root.Values.existingSecret)
        "key" $source.key
        "isFile" (regexMatch "_(FILE|CERTS)$" $variable)
      ) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- toJson $given -}}
{{- end }}

{{/*
A container's variables. They stand in the pod's template and in no ConfigMap, so a change rolls
the pods that it touches, and the migration has them before the release exists.
*/}}
{{- define "annals.environment" -}}
{{- $it := .it -}}
{{- $secrets := include "annals.secrets" . | fromJson -}}
{{- $settings := deepCopy $it.settings -}}
{{- $_ := set $settings "ANNALS_PORT" 7411 -}}
{{- if eq $it.name "gateway" -}}
  {{/* For the `annals` command, run in this pod. */}}
  {{- $_ := set $settings "ANNALS_URL" "http://127.0.0.1:7411" -}}
{{- end -}}
{{- range $it.calls -}}
  {{- $url := printf "http://%s-%s:7411" (include "annals.fullname" $.root) . -}}
  {{- $_ := set $settings (printf "ANNALS_%s_URL" (upper .)) $url -}}
{{- end -}}

{{/* A login's name or mechanism must not reach a service that is not given its password. */}}
{{- if not (has "kafka" $it.uses) -}}
  {{- $settings = omit $settings "KAFKA_SASL_MECHANISM" "KAFKA_USERNAME" -}}
{{- end -}}
{{- if not (has "elasticsearch" $it.uses) -}}
  {{- $settings = omit $settings "ELASTICSEARCH_USERNAME" -}}
{{- end -}}
{{- if not (has "postgres" $it.uses) -}}
  {{- $settings = omit $settings "KAFKA_BROKERS" "ELASTICSEARCH_URL" -}}
{{- end -}}
{{/* Annals refuses a named model with neither key nor URL, also in a service that never calls it. */}}
{{- if and .root.Values.secrets.OPENAI_API_KEY (not $secrets.OPENAI_API_KEY) -}}
  {{- $settings = merge $settings (dict "OPENAI_BASE_URL" "https://api.openai.com/v1") -}}
{{- end -}}

{{- range $variable, $value := $settings }}
{{- if not (hasKey $secrets $variable) }}
{{- if and (kindIs "slice" $value) (ne $variable "ANNALS_INBOUND_TOPICS") }}
  {{- $value = join "," $value }}
{{- else if not (kindIs "string" $value) }}
  {{- $value = toJson $value }}
{{- end }}
- name: {{ $variable }}
  {{- /* Kubernetes would expand $(NAME) in a value, and reads $$ as $. */}}
  value: {{ $value | replace "$" "$$" | toJson }}
{{- end }}
{{- end }}
{{- range $variable, $source := $secrets }}
- name: {{ $variable }}
  {{- if $source.isFile }}
  value: /etc/annals/{{ $variable }}
  {{- else }}
  valueFrom:
    secretKeyRef: {{- pick $source "name" "key" | toYaml | nindent 6 }}
  {{- end }}
{{- end }}
{{- with $it.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}
