apiVersion: crd-on-first-sync.example.com/v1
kind: Widget
metadata:
  name: sample
