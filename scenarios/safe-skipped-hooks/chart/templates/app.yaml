apiVersion: v1
kind: ConfigMap
metadata:
  name: app
  annotations:
    checksum/marker: {{ include (print .Template.BasePath "/marker.yaml") . | sha256sum | quote }}
