apiVersion: v1
kind: ConfigMap
metadata:
  name: alarm
  annotations:
    argocd.argoproj.io/hook: SyncFail
