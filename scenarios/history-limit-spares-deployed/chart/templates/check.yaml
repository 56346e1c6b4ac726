apiVersion: batch/v1
kind: Job
metadata:
  name: check-{{ .Values.mode }}
  annotations:
    helm.sh/hook: pre-upgrade
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: busybox:1.37
          command: ["{{ .Values.script }}"]
