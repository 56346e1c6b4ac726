{{- if .Values.broken }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: refused
  annotations:
    helm.sh/hook: pre-upgrade
  labels:
    key: not a label
{{- end }}
