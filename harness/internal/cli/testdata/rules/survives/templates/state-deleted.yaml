# Argo CD's uninstall deletes this Secret, and Helm's leaves it.
apiVersion: v1
kind: Secret
metadata:
  name: license
  {{- if not .Values.fixed }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
  {{- end }}
stringData:
  key: value
