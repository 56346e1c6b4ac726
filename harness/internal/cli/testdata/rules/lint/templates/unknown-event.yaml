# One unknown event drops the whole object.
apiVersion: v1
kind: ConfigMap
metadata:
  name: unknown-event
  annotations:
    helm.sh/hook: pre-install,{{ if .Values.fixed }}pre-upgrade{{ else }}pre-update{{ end }}
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
