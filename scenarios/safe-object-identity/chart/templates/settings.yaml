{{- if .Values.hook }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings-hook
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
{{- else }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
{{- end }}
