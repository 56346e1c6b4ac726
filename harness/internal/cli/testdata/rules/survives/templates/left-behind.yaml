# Helm's uninstall deletes no hook.
apiVersion: v1
kind: ConfigMap
metadata:
  name: scratch
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    {{- if .Values.fixed }}
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    {{- end }}
