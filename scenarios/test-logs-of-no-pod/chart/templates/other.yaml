apiVersion: v1
kind: ConfigMap
metadata:
  name: other
  annotations:
    helm.sh/hook: test
