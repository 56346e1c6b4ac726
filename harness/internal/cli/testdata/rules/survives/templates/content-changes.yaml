# Under Argo CD, lookup finds nothing.
{{- $old := lookup "v1" "Secret" .Release.Namespace "db" }}
apiVersion: v1
kind: Secret
metadata:
  name: db
data:
  {{- if .Values.fixed }}
  password: {{ .Values.password | b64enc | quote }}
  {{- else }}
  password: {{ dig "data" "password" (randAlphaNum 16 | b64enc) $old | quote }}
  {{- end }}
