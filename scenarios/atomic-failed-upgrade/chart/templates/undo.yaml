apiVersion: v1
kind: ConfigMap
metadata:
  name: undo
  annotations:
    helm.sh/hook: post-rollback
