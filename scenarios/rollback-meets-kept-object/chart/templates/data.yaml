{{- if .Values.hasData }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: data
  annotations:
    helm.sh/resource-policy: keep
{{- end }}
