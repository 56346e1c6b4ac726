# These stand for Jobs that destroy data when the release is removed.
apiVersion: v1
kind: ConfigMap
metadata:
  name: drain
  annotations:
    helm.sh/hook: pre-delete
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: wipe
  annotations:
    helm.sh/hook: post-delete
