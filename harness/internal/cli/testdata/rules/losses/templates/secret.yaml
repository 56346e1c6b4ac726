apiVersion: v1
kind: Secret
metadata:
  name: ledger
data:
  password: {{ .Values.password | default (.Values.fixed | default false | ternary "given" (randAlphaNum 16)) | b64enc }}
