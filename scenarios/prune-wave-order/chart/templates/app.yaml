apiVersion: v1
kind: ConfigMap
metadata:
  name: app
---
{{- if .Values.extras }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: low
  annotations:
    argocd.argoproj.io/sync-wave: "1"
---
apiVersion: v1
kind: Secret
metadata:
  name: high
  annotations:
    argocd.argoproj.io/sync-wave: "2"
data:
  password: ZXhhbXBsZQ==
{{- end }}
