# As 1 or 1.5, this would not come before post-one.
apiVersion: v1
kind: ConfigMap
metadata:
  name: tenths
  annotations:
    helm.sh/hook: post-install
    helm.sh/hook-weight: "1.5"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: post-one
  annotations:
    helm.sh/hook: post-install
    helm.sh/hook-weight: "1"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: padded
  annotations:
    helm.sh/hook: post-install
    helm.sh/hook-weight: "05"
