apiVersion: v1
kind: ConfigMap
metadata:
  name: undo-{{ .Values.version }}
  annotations:
    helm.sh/hook: pre-rollback
