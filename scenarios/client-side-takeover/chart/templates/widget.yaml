apiVersion: client-side-takeover.example.com/v1
kind: Widget
metadata:
  name: main
spec:
  colour: {{ .Values.colour }}
