# The upgrade replaces the account of a running Pod.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: api-account
  {{- if not .Values.fixed }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
  {{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  selector:
    matchLabels:
      app: api
  template:
    metadata:
      labels:
        app: api
    spec:
      terminationGracePeriodSeconds: 0
      serviceAccountName: api-account
      containers:
        - name: main
          image: busybox:1.37
          command: ["sleep", "3600"]
