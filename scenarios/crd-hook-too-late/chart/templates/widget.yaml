apiVersion: crd-hook-too-late.example.com/v1
kind: Widget
metadata:
  name: sample
