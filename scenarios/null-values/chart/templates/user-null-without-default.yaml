{{- if hasKey .Values.empty "key" }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: user-null-without-default
{{- end }}
