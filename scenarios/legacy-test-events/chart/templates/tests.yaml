apiVersion: v1
kind: ConfigMap
metadata:
  name: good
  annotations:
    helm.sh/hook: test-success
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: bad
  annotations:
    helm.sh/hook: test-failure
