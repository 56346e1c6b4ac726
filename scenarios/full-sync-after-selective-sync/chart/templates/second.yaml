apiVersion: v1
kind: ConfigMap
metadata:
  name: second
  annotations:
    argocd.argoproj.io/sync-wave: "1"
data:
  version: {{ .Values.version }}
