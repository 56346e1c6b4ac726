apiVersion: v1
kind: Service
metadata:
  name: rates
  annotations:
    helm.sh/hook: pre-install{{ if .Values.fixed }},pre-upgrade{{ end }}
spec: {type: ExternalName, externalName: new.example.invalid}
