apiVersion: v1
kind: Secret
metadata:
  name: token
  annotations:
    helm.sh/hook: post-install
