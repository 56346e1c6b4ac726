apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  {{- if .Values.hook }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
  {{- end }}
