{{- if .Values.hasOld }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: old
---
apiVersion: v1
kind: Secret
metadata:
  name: old-last
  annotations:
    argocd.argoproj.io/sync-options: PruneLast=true
{{- else }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: new
{{- end }}
