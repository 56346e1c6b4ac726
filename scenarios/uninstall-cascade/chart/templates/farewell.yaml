apiVersion: v1
kind: ConfigMap
metadata:
  name: farewell
  annotations:
    helm.sh/hook: post-delete
    helm.sh/hook-delete-policy: hook-succeeded
