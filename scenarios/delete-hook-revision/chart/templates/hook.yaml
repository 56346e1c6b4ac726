apiVersion: v1
kind: ConfigMap
metadata:
  name: cleanup-{{ .Values.version }}
  annotations:
    helm.sh/hook: post-delete
