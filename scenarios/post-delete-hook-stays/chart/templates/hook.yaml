apiVersion: v1
kind: ConfigMap
metadata:
  name: cleanup
  annotations:
    helm.sh/hook: post-delete
