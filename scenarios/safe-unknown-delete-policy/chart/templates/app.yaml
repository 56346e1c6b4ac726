apiVersion: v1
kind: Secret
metadata:
  name: credentials
  annotations:
    helm.sh/resource-policy: keep
data:
  password: ZXhhbXBsZQ==
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: app
