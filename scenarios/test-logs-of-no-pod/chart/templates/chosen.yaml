apiVersion: v1
kind: ConfigMap
metadata:
  name: chosen
  annotations:
    helm.sh/hook: test
