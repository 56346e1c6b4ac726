apiVersion: v1
kind: ConfigMap
metadata:
  name: check
  annotations:
    helm.sh/hook: post-install,post-upgrade
