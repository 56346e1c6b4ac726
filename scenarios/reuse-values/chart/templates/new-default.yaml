{{- if .Values.newDefault }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: new-default
{{- end }}
