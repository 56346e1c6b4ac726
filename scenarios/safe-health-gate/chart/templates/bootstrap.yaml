apiVersion: v1
kind: ConfigMap
metadata:
  name: bootstrap
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
