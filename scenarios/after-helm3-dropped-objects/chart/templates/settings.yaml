apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  mode: a
  {{- if .Values.hasOld }}
  old: b
  {{- end }}
