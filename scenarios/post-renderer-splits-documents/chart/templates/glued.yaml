apiVersion: v1
kind: ConfigMap
metadata:
  name: first
---
{{- if true -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: second
{{- end }}
