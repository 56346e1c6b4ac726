apiVersion: v1
kind: ConfigMap
metadata:
  name: on-success
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "1"
    helm.sh/hook-delete-policy: hook-succeeded
