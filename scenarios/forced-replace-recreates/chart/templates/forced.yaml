apiVersion: v1
kind: ConfigMap
metadata:
  name: forced
  annotations:
    argocd.argoproj.io/sync-options: Force=true,Replace=true
data:
  mode: {{ .Values.mode }}
