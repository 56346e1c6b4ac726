apiVersion: v1
kind: ConfigMap
metadata:
  name: prepare
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
