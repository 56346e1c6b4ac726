apiVersion: v1
kind: ConfigMap
metadata:
  name: on-failure
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "2"
    helm.sh/hook-delete-policy: hook-failed
