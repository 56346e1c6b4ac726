apiVersion: v1
kind: ConfigMap
metadata:
  name: spaced
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: " 5"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: pre-one
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "1"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: plus
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "+5"
