{{- if .Values.mode }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: added
data:
  mode: {{ .Values.mode }}
{{- end }}
