{{- if hasKey .Values "table" }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: parent-null-over-table
{{- end }}
