{{- if .Values.fromUser }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: from-user
{{- end }}
