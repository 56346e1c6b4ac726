apiVersion: batch/v1
kind: Job
metadata:
  name: undo
  annotations:
    helm.sh/hook: pre-rollback
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: busybox:1.37
          command: ["false"]
