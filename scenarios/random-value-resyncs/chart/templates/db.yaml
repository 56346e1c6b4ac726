apiVersion: v1
kind: Secret
metadata:
  name: db
data:
  password: {{ randAlphaNum 16 | b64enc | quote }}
