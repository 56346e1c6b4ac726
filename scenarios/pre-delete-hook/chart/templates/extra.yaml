{{- if .Values.extra }}
# Removed by the upgrade, which must not fire the hook.
apiVersion: v1
kind: ConfigMap
metadata:
  name: extra
{{- end }}
