{{- if .Values.byParent.key }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: parent-null-over-subchart
{{- end }}
