# Neither tool defines "never".
apiVersion: v1
kind: Secret
metadata:
  name: unknown-policy
  annotations:
    {{- if .Values.fixed }}
    helm.sh/resource-policy: keep
    {{- else }}
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: never
    {{- end }}
stringData:
  key: value
