apiVersion: v1
kind: ConfigMap
metadata:
  name: list
  annotations:
    helm.sh/hook: post-install,post-upgrade
    helm.sh/hook-weight: "-2,-1"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: minus-one
  annotations:
    helm.sh/hook: post-install,post-upgrade
    helm.sh/hook-weight: "-1"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: one
  annotations:
    helm.sh/hook: post-install,post-upgrade
    helm.sh/hook-weight: "1"
