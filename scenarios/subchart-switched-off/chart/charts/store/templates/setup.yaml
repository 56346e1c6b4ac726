apiVersion: v1
kind: ConfigMap
metadata:
  name: store-setup
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
