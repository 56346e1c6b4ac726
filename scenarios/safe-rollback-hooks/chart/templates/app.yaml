apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  version: {{ .Values.version | quote }}
