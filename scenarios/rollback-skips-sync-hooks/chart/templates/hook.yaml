apiVersion: v1
kind: ConfigMap
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-upgrade,pre-rollback
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
