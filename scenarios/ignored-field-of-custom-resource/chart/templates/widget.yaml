apiVersion: ignored-field.example.com/v1
kind: Widget
metadata:
  name: app
spec:
  version: {{ .Values.version }}
  replicas: {{ .Values.replicas }}
  # A list some levels below the point where the schema ends.
  settings:
    server:
      auth:
        modes: [token]
