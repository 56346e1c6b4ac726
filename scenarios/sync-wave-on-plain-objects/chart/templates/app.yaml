apiVersion: v1
kind: ConfigMap
metadata:
  name: early
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
---
apiVersion: v1
kind: Secret
metadata:
  name: default-wave
data:
  password: ZXhhbXBsZQ==
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: late
  annotations:
    argocd.argoproj.io/sync-wave: "1"
