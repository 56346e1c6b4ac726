# Helm 3's upgrade meets the install's hook. Once fixed, the hook is still left behind by the uninstall.
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: {{ if .Values.fixed }}before-hook-creation,hook-failed{{ else }}hook-failed{{ end }}
