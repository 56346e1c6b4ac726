apiVersion: v1
kind: ConfigMap
metadata:
  name: notify
  annotations:
    helm.sh/hook: post-install,post-delete
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
