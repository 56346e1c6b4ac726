apiVersion: v1
kind: Secret
metadata:
  name: db
data:
  password: {{ required "set password" .Values.password | b64enc | quote }}
