apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: store
spec:
  replicas: {{ .Values.replicas }}
  serviceName: store
  selector:
    matchLabels: {app: store}
  template:
    metadata:
      labels: {app: store}
    spec:
      terminationGracePeriodSeconds: 0
      containers:
        - name: main
          image: busybox:1.37
          command: ["sleep", "3600"]
