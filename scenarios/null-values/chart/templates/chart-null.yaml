{{- if hasKey .Values.own "key" }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: chart-null
{{- end }}
