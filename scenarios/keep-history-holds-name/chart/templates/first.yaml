apiVersion: v1
kind: ConfigMap
metadata:
  name: first
  annotations:
    helm.sh/hook: pre-install
