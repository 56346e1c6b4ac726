{{- /* Shows the state of a label, which no event of the record would. */}}
{{- if not (dig "metadata" "labels" "team" "" (lookup "v1" "Namespace" "" .Release.Namespace)) }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: label-is-missing
{{- end }}
