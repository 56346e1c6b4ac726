apiVersion: v1
kind: ConfigMap
metadata:
  name: note
  namespace: {{ .Release.Namespace }}
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-output-log-policy: hook-succeeded
