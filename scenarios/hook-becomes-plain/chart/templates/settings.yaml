apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  {{- if .Values.hook }}
  annotations:
    helm.sh/hook: post-install
  {{- end }}
