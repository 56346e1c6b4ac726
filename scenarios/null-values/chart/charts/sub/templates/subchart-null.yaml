{{- if hasKey .Values.own "key" }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: subchart-null
{{- end }}
