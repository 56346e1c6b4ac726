apiVersion: v1
kind: ConfigMap
metadata:
  name: large
  {{- if .Values.fixed }}
  annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}
  {{- end }}
data:
  text: {{ repeat 300000 "x" }}
