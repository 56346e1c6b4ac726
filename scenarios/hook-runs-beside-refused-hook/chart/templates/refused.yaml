apiVersion: v1
kind: ConfigMap
metadata:
  name: refused
  annotations:
    helm.sh/hook: pre-install
data:
  # Only the API server finds fault with this key, so the dry run of a sync passes.
  "not a key": a
