apiVersion: crds-folder-before-hooks.example.com/v1
kind: Widget
metadata:
  name: sample
  annotations:
    helm.sh/hook: pre-install
