{{- if .Values.hasOld }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: old
{{- end }}
