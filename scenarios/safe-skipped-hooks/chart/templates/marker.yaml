apiVersion: v1
kind: ConfigMap
metadata:
  name: marker
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
data:
  version: {{ .Values.version | quote }}
