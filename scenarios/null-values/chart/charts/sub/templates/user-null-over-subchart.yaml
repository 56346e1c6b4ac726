{{- if hasKey .Values.byUser "key" }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: user-null-over-subchart
{{- end }}
