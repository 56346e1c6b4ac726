# This Deployment never gets healthy, so the chart must have no post hook: Argo CD would wait for ever.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      terminationGracePeriodSeconds: 0
      containers:
        - name: main
          image: busybox:1.37
          command: ["sleep", "3600"]
          envFrom:
            - configMapRef:
                name: web-settings
{{- if .Values.fixed }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web-settings
{{- end }}
