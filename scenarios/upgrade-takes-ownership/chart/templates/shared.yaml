{{- if .Values.shared }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: shared
{{- end }}
