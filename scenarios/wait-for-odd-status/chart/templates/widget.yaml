apiVersion: wait-for-odd-status.example.com/v1
kind: Widget
metadata:
  name: main
status:
  observedGeneration: "1"
