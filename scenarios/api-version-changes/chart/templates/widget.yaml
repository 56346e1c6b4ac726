apiVersion: api-version-changes.example.com/{{ .Values.version }}
kind: Widget
metadata:
  name: main
