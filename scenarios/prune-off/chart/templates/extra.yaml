{{- if .Values.extra }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: extra
{{- end }}
