{{/* The pod of a service, or of the migration. */}}
{{- define "annals.pod" -}}
{{- $it := .it -}}
{{- $values := .root.Values -}}
{{- $isService := ne $it.name "migrate" -}}
{{- $files := list -}}
{{- range $variable, $source := include "annals.secrets" . | fromJson -}}
  {{- if $source.isFile -}}
    {{- $items := list (dict "key" $source.key "path" $variable) -}}
    {{- $files = append $files (dict "secret" (dict "name" $source.name "items" $items)) -}}
  {{- end -}}
{{- end -}}
metadata:
  {{- /* Without the chart's version, or a new chart would restart pods that have not changed. */}}
  labels: {{- merge (omit $it.labels "helm.sh/chart") $it.podLabels | toYaml | nindent 4 }}
  {{- with $it.podAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  serviceAccountName: {{ .account | quote }}
  automountServiceAccountToken: false
  {{- /* A Service named annals would set ANNALS_PORT to tcp://..., and one named kafka its like. */}}
  enableServiceLinks: false
  securityContext: {{- toYaml $it.podSecurityContext | nindent 4 }}
  {{- with $values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- range $field := list "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
  {{- with get $it $field }}
  {{ $field }}: {{ toJson . }}
  {{- end }}
  {{- end }}
  {{- if $isService }}
  terminationGracePeriodSeconds: {{ add $it.drainSeconds $it.stopSeconds }}
  {{- with $it.topologySpread }}
  topologySpreadConstraints:
    {{- range . }}
    {{- $own := dict "labelSelector" (dict "matchLabels" $it.selector) "matchLabelKeys" (list "pod-template-hash") }}
    - {{ merge $own . | toJson }}
    {{- end }}
  {{- end }}
  {{- else }}
  restartPolicy: Never
  {{- end }}
  containers:
    - name: {{ $it.name }}
      image: {{ include "annals.image" .root | quote }}
      imagePullPolicy: {{ $values.image.pullPolicy }}
      securityContext: {{- toYaml $it.securityContext | nindent 8 }}
      resources: {{- toYaml $it.resources | nindent 8 }}
      terminationMessagePolicy: FallbackToLogsOnError
      env: {{- include "annals.environment" . | trim | nindent 8 }}
      {{- if $isService }}
      args: [node, dist/apps/{{ $it.name }}/src/main.js]
      ports:
        - { name: http, containerPort: 7411 }
      {{- /* The gateway's /readyz asks three services: one of them down must not take it out too. */}}
      {{- $ready := ternary "/livez" "/readyz" (eq $it.name "gateway") }}
      {{- range $probe, $path := dict "startupProbe" "/livez" "livenessProbe" "/livez" "readinessProbe" $ready }}
      {{ $probe }}:
        httpGet: { path: {{ $path }}, port: http }
        {{- get $it $probe | toYaml | nindent 8 }}
      {{- end }}
      {{- if and $it.drainSeconds (or $it.calls $it.isCalled) }}
      lifecycle:
        preStop:
          sleep: { seconds: {{ int $it.drainSeconds }} }
      {{- end }}
      {{- else }}
      args: [annals, migrate]
      {{- end }}
      volumeMounts:
        - { name: tmp, mountPath: /tmp }
        {{- if $files }}
        - { name: secret-files, mountPath: /etc/annals, readOnly: true }
        {{- end }}
        {{- with $it.extraVolumeMounts }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
  volumes:
    - { name: tmp, emptyDir: { sizeLimit: 2Gi } }
    {{- with $files }}
    - name: secret-files
      projected:
        defaultMode: {{ 0440 }}
        sources: {{- toYaml . | nindent 10 }}
    {{- end }}
    {{- with $it.extraVolumes }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
