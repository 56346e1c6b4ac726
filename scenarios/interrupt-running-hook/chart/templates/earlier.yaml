apiVersion: v1
kind: ConfigMap
metadata:
  name: earlier
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "1"
