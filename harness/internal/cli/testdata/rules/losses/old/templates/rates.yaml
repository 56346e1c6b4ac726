apiVersion: v1
kind: Service
metadata:
  name: rates
  annotations:
    helm.sh/hook: pre-install
spec: {type: ExternalName, externalName: old.example.invalid}
