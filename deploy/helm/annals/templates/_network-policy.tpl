{{/* All that may reach a component, and all that it may reach. */}}
{{- define "annals.networkPolicy" -}}
{{- $it := .it -}}
{{- $policy := .root.Values.networkPolicy -}}
{{- $ports := list (dict "port" 7411) -}}
{{- $peers := dict -}}
{{- range append $it.calls "gateway" -}}
  {{- $labels := merge (dict "app.kubernetes.io/component" .) $it.selector -}}
  {{- $_ := set $peers . (dict "podSelector" (dict "matchLabels" $labels)) -}}
{{- end -}}

{{- $from := ternary list $policy.scrapers (eq $it.name "migrate") -}}
{{- if eq $it.name "gateway" }}{{ $from = concat $from $policy.clients }}{{ end -}}
{{- if $it.isCalled }}{{ $from = append $from $peers.gateway }}{{ end -}}

{{- $egress := concat $policy.egress.dns $policy.egress.extra -}}
{{- range $it.uses -}}
  {{- $egress = concat $egress (get $policy.egress . | default list) -}}
{{- end -}}
{{- range $it.calls -}}
  {{- $egress = append $egress (dict "to" (list (get $peers .)) "ports" $ports) -}}
{{- end -}}

podSelector:
  matchLabels: {{- toYaml $it.selector | nindent 4 }}
policyTypes: [Ingress, Egress]
{{- /* A rule with no peers would admit everyone. */}}
{{- with $from }}
ingress: {{- list (dict "from" . "ports" $ports) | toYaml | nindent 2 }}
{{- end }}
{{- with $egress }}
egress: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
