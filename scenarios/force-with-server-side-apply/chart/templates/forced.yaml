apiVersion: v1
kind: ConfigMap
metadata:
  name: forced
  annotations:
    argocd.argoproj.io/sync-options: Force=true
