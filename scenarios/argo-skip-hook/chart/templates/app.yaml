apiVersion: v1
kind: Secret
metadata:
  name: plain
  annotations:
    argocd.argoproj.io/hook: Skip
data:
  password: ZXhhbXBsZQ==
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: app
