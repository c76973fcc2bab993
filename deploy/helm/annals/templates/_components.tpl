{{/*
What each component is. Its secrets, its network policy and its autoscaler all follow from this.
  uses     the servers that it always needs
  models   the settings that may name a language model for it
  stages   the backlog that it works off; one with none takes requests, and scales on CPU
*/}}
{{- define "annals.roles" -}}
gateway:
  calls: [ingest, retriever, projector]
ingest:
  uses: [postgres, kafka]
  models: [ANNALS_SYNTHESIS_MODEL]
extractor:
  uses: [postgres, kafka]
  models: [ANNALS_EXTRACTION_MODEL]
  stages: [extractor]
verifier:
  uses: [postgres, kafka]
  models: [ANNALS_VERIFICATION_MODEL]
  stages: [verifier]
classifier:
  uses: [postgres, kafka]
  usesWithModel: [elasticsearch, embedding]
  models: [ANNALS_CLASSIFICATION_MODEL]
  stages: [classifier]
projector:
  uses: [postgres, kafka, elasticsearch, embedding]
  stages: [embedder, projector]
retriever:
  uses: [postgres, elasticsearch, embedding]
  models: [ANNALS_QUERY_MODEL, ANNALS_SYNTHESIS_MODEL]
consolidator:
  uses: [postgres, kafka, elasticsearch, embedding]
  models: [ANNALS_SYNTHESIS_MODEL]
  stages: [consolidator]
migrate:
  uses: [postgres, kafka]
{{- end }}

{{/* (list ROOT NAME): the component's values over the defaults, with its role, name and labels. */}}
{{- define "annals.component" -}}
{{- $root := index . 0 -}}
{{- $name := index . 1 -}}
{{- $values := $root.Values -}}
{{- $roles := include "annals.roles" $root | fromYaml -}}
{{- $role := get $roles $name -}}
{{- $own := get $values.services $name | default $values.migration -}}
{{- $it := mergeOverwrite (deepCopy $values.defaults) (deepCopy $own) -}}
{{- $settings := mergeOverwrite (deepCopy $values.settings) $it.settings -}}

{{- $uses := $role.uses | default list -}}
{{- range $role.models -}}
  {{- if ne (get $settings . | default $settings.ANNALS_LLM_MODEL | default "none") "none" -}}
    {{- $uses = concat $uses (list "languageModel") ($role.usesWithModel | default list) -}}
  {{- end -}}
{{- end -}}
{{- if and (has "embedding" $uses) $settings.ANNALS_EMBEDDING_BASE_URL -}}
  {{- $uses = append $uses "embeddingEndpoint" -}}
{{- end -}}
{{- if and $settings.ANNALS_OIDC_ISSUER (has $name $roles.gateway.calls) -}}
  {{- $uses = append $uses "oidcIssuer" -}}
{{- end -}}
{{- if $settings.OTEL_EXPORTER_OTLP_ENDPOINT -}}
  {{- $uses = append $uses "traces" -}}
{{- end -}}

{{- $label := dict "app.kubernetes.io/component" $name -}}
{{- mergeOverwrite $it (dict
  "name" $name
  "fullname" (printf "%s-%s" (include "annals.fullname" $root) $name | trunc 54)
  "selector" (merge (include "annals.selector" $root | fromYaml) $label)
  "labels" (mergeOverwrite (include "annals.labels" $root | fromYaml) $label)
  "settings" $settings
  "uses" (uniq $uses)
  "calls" ($role.calls | default list)
  "isCalled" (has $name $roles.gateway.calls)
  "stages" ($role.stages | default list)
) | toJson -}}
{{- end }}

{{/* A component's name, namespace and labels. */}}
{{- define "annals.metadata" -}}
name: {{ .it.fullname }}
namespace: {{ .root.Release.Namespace | quote }}
labels: {{- toYaml .it.labels | nindent 2 }}
{{- end }}
