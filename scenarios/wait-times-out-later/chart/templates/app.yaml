apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: app}
  template:
    metadata:
      labels: {app: app}
    spec:
      terminationGracePeriodSeconds: 0
      containers:
        - name: main
          image: busybox:1.37
          command: [sleep, "3600"]
          envFrom: [{configMapRef: {name: {{ .Values.config }}}}]
