apiVersion: v1
kind: ConfigMap
metadata: {name: app}
{{- if not .Values.fixed }}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader}
{{- end }}
