{{- if hasKey .Values.byBoth "key" }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: user-null-over-both
{{- end }}
