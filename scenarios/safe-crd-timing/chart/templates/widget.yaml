apiVersion: safe-crd-timing.example.com/v1
kind: Widget
metadata:
  name: sample
