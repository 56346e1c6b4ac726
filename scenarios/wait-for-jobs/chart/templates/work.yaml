apiVersion: batch/v1
kind: Job
metadata:
  name: work-{{ .Values.run }}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      terminationGracePeriodSeconds: 0
      containers:
        - name: main
          image: busybox:1.37
          command: ["sh", "-c", "{{ .Values.script }}"]
