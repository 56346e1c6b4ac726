{{- $old := lookup "v1" "Secret" .Release.Namespace "db" }}
apiVersion: v1
kind: Secret
metadata:
  name: db
data:
  password: {{ .Values.password | default "" | b64enc | default (dig "data" "password" (randAlphaNum 16 | b64enc) $old) | quote }}
