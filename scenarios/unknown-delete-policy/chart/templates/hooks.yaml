apiVersion: v1
kind: Secret
metadata:
  name: keep-default
  annotations:
    helm.sh/hook: pre-install
    helm.sh/resource-policy: keep
data:
  password: ZXhhbXBsZQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: keep-never
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-delete-policy: never
    helm.sh/resource-policy: keep
data:
  password: ZXhhbXBsZQ==
