apiVersion: v1
kind: ConfigMap
metadata:
  name: parent
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "0"
