{{- if .Values.credentials }}
apiVersion: v1
kind: Secret
metadata:
  name: credentials
  annotations:
    helm.sh/hook: pre-install
data:
  password: ZXhhbXBsZQ==
{{- end }}
