{{- if .Values.hasNew }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: new
{{- end }}
