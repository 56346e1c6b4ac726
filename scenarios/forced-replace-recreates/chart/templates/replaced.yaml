apiVersion: v1
kind: ConfigMap
metadata:
  name: replaced
  annotations:
    argocd.argoproj.io/sync-options: Replace=true
data:
  mode: {{ .Values.mode }}
