apiVersion: v1
kind: ConfigMap
metadata:
  name: done
  annotations:
    helm.sh/hook: post-rollback
