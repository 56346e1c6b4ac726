apiVersion: v1
kind: ConfigMap
metadata:
  name: sub-first
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "-1"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: sub-last
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "1"
