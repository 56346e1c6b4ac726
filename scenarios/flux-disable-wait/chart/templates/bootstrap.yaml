# Stands for anything that the Pods need from a post-install hook, such as a schema.
apiVersion: v1
kind: ConfigMap
metadata:
  name: bootstrap
  annotations:
    helm.sh/hook: post-install
