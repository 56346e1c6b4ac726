{{- if .Release.IsUpgrade }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: upgrade-only
  annotations:
    helm.sh/hook: pre-upgrade
{{- end }}
