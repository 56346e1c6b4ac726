apiVersion: client-side-custom-resource.example.com/v1
kind: Widget
metadata:
  name: main
spec:
  colour: blue
  size: {{ .Values.size }}
