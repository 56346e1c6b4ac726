{{- if hasKey .Values.filled "key" }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: user-null-over-default
{{- end }}
