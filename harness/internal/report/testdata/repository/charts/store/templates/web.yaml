apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels:
    team: a-value-to-hide
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: busybox:1.37
          command: [sleep, "3600"]
          envFrom: [{secretRef: {name: token}}]
