{{- if .Values.withJob }}
apiVersion: batch/v1
kind: Job
metadata:
  generateName: once-
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: busybox:1.37
          command: ["true"]
{{- end }}
