{{- /* A hook runs before anything of the release exists, so it brings its own account and policy. */}}
{{- if .Values.migration.enabled }}
{{- $it := include "annals.component" (list . "migrate") | fromJson }}
{{- $account := ternary $it.fullname (.Values.serviceAccount.name | default "default") .Values.serviceAccount.create }}
{{- $context := dict "root" . "it" $it "account" $account }}
{{- $hook := dict "helm.sh/hook" "pre-install,pre-upgrade" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
{{- $first := merge (dict "helm.sh/hook-weight" "-1") $hook }}
{{- if .Values.serviceAccount.create }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "annals.metadata" $context | nindent 2 }}
  annotations: {{- merge dict $first .Values.serviceAccount.annotations | toYaml | nindent 4 }}
automountServiceAccountToken: false
{{- end }}
{{- if .Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "annals.metadata" $context | nindent 2 }}
  annotations: {{- toYaml $first | nindent 4 }}
spec: {{- include "annals.networkPolicy" $context | nindent 2 }}
{{- end }}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "annals.metadata" $context | nindent 2 }}
  annotations: {{- merge dict $hook $it.annotations | toYaml | nindent 4 }}
spec:
  backoffLimit: {{ int $it.backoffLimit }}
  activeDeadlineSeconds: {{ int $it.activeDeadlineSeconds }}
  template: {{- include "annals.pod" $context | nindent 4 }}
{{- end }}
