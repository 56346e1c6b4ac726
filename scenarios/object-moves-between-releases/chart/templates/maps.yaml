apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
{{- if .Values.hasShared }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: shared
{{- end }}
